const secretField = /password|secret|token|passphrase|private_key|auth_code|encryption_hash|^(pin|cvv|key)$/i

/** For a POSIX shell. */
const quote = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`

/** `filter[status]` as the command takes it, since a shell would read the brackets. */
export const argumentName = (field: string): string => field.replace(/\[(\w+)\]$/, '.$1')

/** The `porthole api` command for a call. A secret is named as a file to read, so it is never on screen or in a history. */
export function commandFor(
  name: string,
  input: { params?: unknown; query?: unknown; body?: unknown } = {},
): string {
  const fields = [input.params, input.query, input.body].flatMap((part): [string, unknown][] =>
    part instanceof Object ? Object.entries(part) : [],
  )
  const hideSecrets = (key: string, value: unknown): unknown =>
    typeof value === 'string' && value && secretField.test(key) ? '…' : value
  const words = fields.flatMap(([field, value]) => {
    if (value === undefined) return []
    const key = argumentName(field)
    if (typeof value !== 'string') return `${key}:=${JSON.stringify(value, hideSecrets)}`
    return value && secretField.test(field) ? `${key}@=${field}.txt` : `${key}=${value}`
  })
  return ['porthole', 'api', name, ...words].map(quote).join(' ')
}
