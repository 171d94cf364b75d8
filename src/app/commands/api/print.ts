const mostColumns = 7
const widestCell = 48

const isRecord = (value: unknown): value is Record<string, unknown> =>
  value instanceof Object && !Array.isArray(value)

/** Customers' text must not reach the terminal as its control codes. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ')

const show = (value: unknown): string =>
  printable(typeof value === 'string' ? value : value === null ? '' : (JSON.stringify(value) ?? ''))

export function aligned(rows: readonly string[][]): string {
  const widths =
    rows[0]?.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0)) ?? []
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n')
}

function lines(record: Record<string, unknown>, prefix = ''): string[][] {
  return Object.entries(record).flatMap(([name, value]) =>
    isRecord(value) ? lines(value, `${prefix}${name}.`) : [[printable(prefix + name), show(value)]],
  )
}

/** A list as a table of its first plain fields, and one thing as a line for each field. */
export function forPeople(data: unknown): string {
  if (isRecord(data)) return aligned(lines(data))
  if (!Array.isArray(data)) return data === null ? 'Done.' : show(data)
  const items: unknown[] = data
  if (items.length === 0) return 'None.'
  if (!items.every(isRecord)) return items.map(show).join('\n')
  const columns = Object.keys(items[0] ?? {})
    .filter((name) => items.every((item) => !(item[name] instanceof Object)))
    .slice(0, mostColumns)
  const cut = (text: string): string =>
    text.length > widestCell ? `${text.slice(0, widestCell - 1)}…` : text
  return aligned([
    columns.map((name) => name.toUpperCase()),
    ...items.map((item) => columns.map((name) => cut(show(item[name])))),
  ])
}
