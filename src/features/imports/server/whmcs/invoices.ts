import { sql } from 'kysely'
import type { Seller } from '#features/invoices/contract.ts'
import { sellerOf } from '#features/tax/server/index.ts'
import { addDays, addMonths } from '#shared/calendar.ts'
import { sum } from '#shared/money.ts'
import { minor, place, type Batch, type Placed, type Placement } from './batch.ts'
import { insertRows, type NewRow } from './bulk.ts'
import { grossOf, taxOf, whyNoInvoice } from './invoice-rules.ts'
import { postEntries } from './ledger.ts'
import { t } from './messages.ts'
import { invoiceNumber } from './read-source.ts'
import type { Row } from './source-tables.ts'
import { subjectOf, type Subscription } from './subscriptions.ts'
import { shorten } from './text.ts'

type Invoice = Placed<Row<'invoices'>>

async function readSeller({ work, brand, overview: { settings } }: Batch): Promise<Seller> {
  const seller = await sellerOf(work, brand.id)
  const name = settings.get('CompanyName') || (seller?.legal_name ?? brand.name)
  const payTo = (settings.get('InvoicePayTo') ?? '')
    .split('\n')
    .filter((line) => line.trim() && line !== name)
  return {
    name,
    address: payTo.length > 0 ? payTo : brand.address_lines,
    email: brand.support_email,
    country: seller?.country,
    tax_id: settings.get('TaxCode') || seller?.tax_id || undefined,
    transfer_instructions: seller?.transfer_instructions || undefined,
  }
}

/** An invoice keeps its number, unless another has it or one of the portal's series could come to it. */
async function nameInvoices(
  { work, overview, tally }: Batch,
  added: Invoice[],
): Promise<Map<number, string>> {
  const { rows } = await sql<{ name: string }>`
    select name from unnest(${added.map(({ row }) => invoiceNumber(row))}::text[]) name
    where exists (select from invoices where full_id = name) or starts_with(name, 'WHMCS-')
      or (name ~ '-[0-9]{6,}$' and regexp_replace(name, '-[0-9]+$', '') in (select invoice_prefix from brands))`.execute(
    work.db,
  )
  const taken = new Set(rows.map(({ name }) => name))
  return new Map(
    added.map(({ row }) => {
      const number = invoiceNumber(row)
      if (!taken.has(number) && overview.numberHolders.get(number) === row.id) return [row.id, number]
      tally.change('invoices', row.id, t('renumbered', { number, name: `WHMCS-${row.id}` }))
      return [row.id, `WHMCS-${row.id}`]
    }),
  )
}

function linesOf(
  { rows }: Batch,
  { id, row, account }: Invoice,
  subscriptions: Map<string, Subscription>,
): NewRow<'invoice_lines'>[] {
  const { currency } = account
  const line = (description: string, total: number): NewRow<'invoice_lines'> => ({
    ...{ client_id: account.id, invoice_id: id, description, quantity: 1, price: total, total },
    ...{ service_id: null, period_start: null, period_end: null },
  })
  const lines = (rows.items.get(row.id) ?? []).map((item) => {
    const [subscription, start] = [subscriptions.get(subjectOf(item)), item.duedate ?? row.duedate]
    const plain = line(item.description, minor(item.amount, currency))
    if (subscription?.account !== account || !start) return plain
    const period_end = addDays(addMonths(start, subscription.cycleMonths), -1)
    return { ...plain, service_id: subscription.id, period_start: start, period_end }
  })
  const [listed, gross] = [sum(lines.map(({ total = 0 }) => total)), grossOf(row, currency)]
  const unlisted = gross - taxOf(row, currency) - listed
  return unlisted === 0 || listed === gross ? lines : [...lines, line(t('unlisted'), unlisted)]
}

/** Writes new invoices as they were issued. `settleInvoices` then brings them to how they stand. */
export async function importInvoices(
  batch: Batch,
  all: readonly Subscription[],
): Promise<Placement<Row<'invoices'>>> {
  const { work, rows, brand, today } = batch
  const placed = await place(batch, {
    kind: 'invoices',
    table: 'invoices',
    rows: rows.invoices,
    refuse: (row) => whyNoInvoice(row, rows.items.get(row.id) ?? []),
  })
  const subscriptions = new Map(all.map((one) => [one.subject, one]))
  const [seller, names] = [await readSeller(batch), await nameInvoices(batch, placed.added)]
  const issued = placed.added.map((invoice) => {
    const { id, row, account } = invoice
    const { currency } = account
    const lines = linesOf(batch, invoice, subscriptions)
    const [total, tax] = [grossOf(row, currency), taxOf(row, currency)]
    const invoice_date = row.date ?? row.duedate ?? row.datepaid ?? today
    if (!row.date) batch.tally.change('invoices', row.id, t('noDate', { date: invoice_date }))
    const taxes = [
      { name: t('tax'), rate_ppm: Math.round(row.taxrate * 10_000), amount: minor(row.tax, currency) },
      {
        name: t('secondTax'),
        rate_ppm: Math.round(row.taxrate2 * 10_000),
        amount: minor(row.tax2, currency),
      },
    ].filter(({ amount }) => amount !== 0)
    const columns = {
      ...{
        id,
        client_id: account.id,
        brand_id: brand.id,
        full_id: names.get(row.id) ?? '',
        status: 'open' as const,
      },
      description: shorten(lines[0]?.description ?? '', 150) || t('invoice'),
      ...{
        invoice_date,
        due_date: row.duedate ?? invoice_date,
        currency,
        subtotal: total - tax,
        tax,
        total,
        taxes,
      },
      ...{ seller, bill_to: account.address, buyer_tax_id: account.taxId || null },
      tax_treatment: tax === 0 ? ('none' as const) : ('taxed' as const),
      prices_include_tax: tax !== 0 && sum(lines.map((line) => line.total ?? 0)) === total,
    }
    return { columns, lines }
  })
  await insertRows(
    work,
    'invoices',
    issued.map(({ columns }) => columns),
  )
  await insertRows(
    work,
    'invoice_lines',
    issued.flatMap(({ lines }) => lines),
  )
  await postEntries(
    work,
    issued.map(({ columns: { id, client_id, currency, invoice_date, subtotal, tax, total } }) => ({
      ...{ key: 'invoice', clientId: client_id, invoiceId: id, currency, at: new Date(invoice_date) },
      amounts: { receivable: total, revenue: -subtotal, tax: -tax },
    })),
  )
  return placed
}

/** Enters the periods that WHMCS billed, so that the database refuses to bill one again. */
export async function recordPeriods(
  { work: { db } }: Batch,
  subscriptions: readonly Subscription[],
): Promise<void> {
  const ofThese = sql`service_id = any(${subscriptions.map(({ id }) => id)}::integer[])`
  await sql`delete from billed_periods where ${ofThese}`.execute(db)
  await sql`delete from domain_renewals where ${ofThese}`.execute(db)
  await sql`
    with billed as (
      insert into billed_periods (client_id, service_id, period_start, invoice_id)
      select distinct on (service_id, line.period_start) line.client_id, service_id, line.period_start, invoice_id
      from invoice_lines line join invoices on invoices.id = invoice_id join services on services.id = service_id
      where ${ofThese} and line.period_start < next_bill_date and invoices.status in ('open', 'paid')
      order by service_id, line.period_start, invoices.status desc, invoice_id desc returning *)
    -- WHMCS renewed what was paid there. Paying an open one renews the domain from here.
    insert into domain_renewals (client_id, service_id, period_start, invoice_id, years, is_done)
    select billed.client_id, service_id, billed.period_start, invoice_id, term / 12, true
    from billed join services on services.id = service_id join invoices on invoices.id = invoice_id
    where services.type = 'domain' and invoices.status = 'paid'`.execute(db)
}
