import { sql, type RawBuilder } from 'kysely'
import { asText, csv } from '#platform/csv.ts'
import type { Transact, Work } from '#platform/work.ts'
import { toDecimal } from '#shared/money.ts'
import type { ReportName, ReportScope } from '../contract.ts'
import { unpaidInvoices } from './ageing.ts'
import { ledgerLines } from './ledger.ts'
import { churnReport, revenueReport } from './recurring.ts'
import { taxReport } from './tax.ts'

const rowsPerQuery = 5000

type Row = Record<string, unknown>

interface Sheet {
  /** The currency follows these. */
  columns: string[]
  /** Selects rows with an `id`, for a sheet that is read in pieces. */
  select?: (work: Work, scope: ReportScope) => RawBuilder<unknown>
  rows?: (work: Work, scope: ReportScope) => Promise<Row[]>
  /** Columns that `select` gives in minor units. */
  amounts?: string[]
}

const sheets: Record<ReportName, Sheet> = {
  revenue: {
    columns: ['month', 'opening', 'added', 'changed', 'lost', 'closing', 'services'],
    rows: async (work, scope) => (await revenueReport(work, scope)).months,
  },
  churn: {
    columns: ['month', 'customers', 'gained', 'lost', 'customer_percent', 'lost_revenue', 'revenue_percent'],
    rows: async (work, scope) => (await churnReport(work, scope)).months,
  },
  tax: {
    columns: ['seller', 'country', 'state', 'treatment', 'name', 'percent', 'net', 'tax'],
    rows: async (work, scope) => (await taxReport(work, scope)).rates,
  },
  ageing: {
    columns: ['invoice', 'client_id', 'name', 'due_date', 'days_overdue', 'band', 'due'],
    amounts: ['due'],
    select: ({ now }, { currency }) =>
      sql`select *, full_id as invoice from (${unpaidInvoices(now, currency)}) unpaid`,
  },
  ledger: {
    columns: ['date', 'entry', 'account', 'client_id', 'invoice', 'debit', 'credit'],
    amounts: ['debit', 'credit'],
    select: (_, { currency, from, to }) => sql`
      select id, day as date, key as entry, account, client_id, greatest(amount, 0) as debit,
        greatest(-amount, 0) as credit, (select full_id from invoices where id = invoice_id) as invoice
      from (${ledgerLines(currency)}) lines where day between ${from} and ${to}`,
  },
}

/** These hold what people typed. */
const textColumns = ['seller', 'state', 'name', 'invoice', 'entry']

export async function* exportCsv(
  transact: Transact,
  name: ReportName,
  scope: ReportScope,
): AsyncIterable<string> {
  const { columns, amounts = [], rows, select } = sheets[name]
  const cell = (column: string, value: unknown): unknown => {
    if (typeof value === 'number' && amounts.includes(column)) return toDecimal(value, scope.currency)
    return typeof value === 'string' && textColumns.includes(column) ? asText(value) : value
  }
  const lines = (some: Row[]): string =>
    csv(some.map((row) => [...columns.map((column) => cell(column, row[column])), scope.currency]))

  yield csv([[...columns, 'currency']], true)
  if (rows) yield lines(await transact((work) => rows(work, scope)))
  for (let after: number | undefined = 0; select && after !== undefined;) {
    const last: number = after
    const piece = await transact((work) =>
      sql<
        Row & { id: number }
      >`select * from (${select(work, scope)}) sheet where id > ${last} order by id limit ${rowsPerQuery}`.execute(
        work.db,
      ),
    )
    yield lines(piece.rows)
    after = piece.rows[rowsPerQuery - 1]?.id
  }
}
