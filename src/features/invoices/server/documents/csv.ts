import { sql } from 'kysely'
import { percentOf } from '#features/tax/server/index.ts'
import { asText, csv } from '#platform/csv.ts'
import type { Transact } from '#platform/work.ts'
import type { Range } from '#shared/api/list-query.ts'
import type { CalendarDate } from '#shared/calendar.ts'
import { toDecimal } from '#shared/money.ts'
import { shownStatus } from '../amount-due.ts'
import { t } from '../messages.ts'
import type { Paper } from './paper.ts'

const rowsPerQuery = 2000

export function renderCsv({ full_id, currency, lines, taxes, prices_include_tax }: Paper): Buffer {
  const money = (minor: number): string => toDecimal(minor, currency)
  const row = (kind: string, text: string, ...rest: unknown[]): unknown[] => [
    full_id,
    kind,
    asText(text),
    ...rest,
    currency,
  ]
  const rows = [
    [
      'invoice',
      'kind',
      'description',
      'period_start',
      'period_end',
      'quantity',
      'price',
      'total',
      'currency',
    ],
    ...lines.map((line) =>
      row(
        'line',
        line.description,
        line.period_start,
        line.period_end,
        line.quantity,
        money(line.price),
        money(line.total),
      ),
    ),
    ...taxes.map(({ name, rate_ppm, amount }) =>
      row(
        prices_include_tax ? 'included_tax' : 'tax',
        t('tax', { name, rate: percentOf(rate_ppm) }),
        '',
        '',
        '',
        '',
        money(amount),
      ),
    ),
  ]
  return Buffer.from(csv(rows, true))
}

interface Listed {
  full_id: string
  day: CalendarDate
  status: string
  description: string
  subtotal: number
  tax: number
  currency: string
}

/** Credit notes have negative amounts, so that a column's sum is what was sold. */
export async function* exportCsv(
  transact: Transact,
  clientId: number,
  { min = '0001-01-01', max = '9999-12-31' }: Range<CalendarDate> = {},
): AsyncIterable<string> {
  yield csv([['number', 'date', 'status', 'description', 'subtotal', 'tax', 'total', 'currency']], true)
  for (let offset = 0; ; offset += rowsPerQuery) {
    const { rows } = await transact(({ db, now }) =>
      sql<Listed>`
        select * from (
          select full_id, invoice_date as day, ${shownStatus(now)} as status, description, subtotal, tax, currency
          from invoices where client_id = ${clientId}
          union all
          select note.full_id, issue_date, 'credit_note', reason, -note.subtotal, -note.tax, currency
          from credit_notes note join invoices on invoices.id = invoice_id where note.client_id = ${clientId}) papers
        where day between ${min} and ${max} order by day, full_id limit ${rowsPerQuery} offset ${offset}`.execute(
        db,
      ),
    )
    yield csv(
      rows.map(({ full_id, day, status, description, subtotal, tax, currency }) => [
        ...[full_id, day, status, asText(description)],
        ...[subtotal, tax, subtotal + tax].map((minor) => toDecimal(minor, currency)),
        currency,
      ]),
    )
    if (rows.length < rowsPerQuery) return
  }
}
