import { sql, type Selectable, type SelectQueryBuilder } from 'kysely'
import { presentTaxes } from '#features/tax/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import type { Tables } from '#platform/db/tables.ts'

import type { Work } from '#platform/work.ts'
import type { Page, Parsed } from '#shared/api/endpoint.ts'
import { notFound } from '#shared/api/errors.ts'
import { toDecimal } from '#shared/money.ts'
import type { Invoice, InvoiceDetail, InvoiceStatus, listAllInvoices } from '../contract.ts'
import { amountDue, shownStatus } from './amount-due.ts'
import { presentCreditNote } from './credit-notes.ts'

interface InvoiceRow extends Selectable<Tables['invoices']> {
  shown_status: InvoiceStatus
  due: number
  has_payments: boolean
  order_id: number | null
  client_name: string
}

function selectInvoices(work: Work): SelectQueryBuilder<Tables, 'invoices', InvoiceRow> {
  return work.db
    .selectFrom('invoices')
    .selectAll()
    .select([
      shownStatus(work.now).as('shown_status'),
      amountDue.as('due'),
      sql<boolean>`exists (
        select from payments where invoice_id = invoices.id and status in ('succeeded', 'refunded'))`.as(
        'has_payments',
      ),
      sql<number | null>`(select min(id) from orders where invoice_id = invoices.id)`.as('order_id'),
      sql<string>`(select name from clients where id = invoices.client_id)`.as('client_name'),
    ])
}

type ListedInvoice = Invoice & { client_id: number; client_name: string }

function presentInvoice(row: InvoiceRow): ListedInvoice {
  const money = (minor: number): string => toDecimal(minor, row.currency)
  return {
    ...row,
    status: row.shown_status,
    subtotal: money(row.subtotal),
    tax: money(row.tax),
    total: money(row.total),
    due: money(row.due),
    is_payable: row.status === 'open' && row.due > 0,
  }
}

export function pageOfInvoices(
  work: Work,
  query: Parsed<typeof listAllInvoices, 'query'>,
): Promise<Page<ListedInvoice>> {
  return paginate(
    selectInvoices(work),
    query,
    {
      fields: {
        id: 'id',
        client_id: 'client_id',
        full_id: 'full_id',
        description: 'description',
        invoice_date: 'invoice_date',
        due_date: 'due_date',
        total: 'total',
        status: shownStatus(work.now),
        service_id: (id) =>
          sql`invoices.id in (select invoice_id from invoice_lines where service_id = ${id})`,
      },
      sortBy: 'invoice_date',
      sortOrder: 'DESC',
    },
    presentInvoice,
  )
}

/** Oldest first. */
export async function openInvoices(work: Work, clientId: number): Promise<Invoice[]> {
  const open = selectInvoices(work).where('client_id', '=', clientId).where('status', '=', 'open')
  return (await open.orderBy('id').execute()).map(presentInvoice)
}

export async function readInvoice(work: Work, id: number): Promise<InvoiceDetail & ListedInvoice> {
  const row = await selectInvoices(work)
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('invoice'))
  const lines = await work.db
    .selectFrom('invoice_lines')
    .selectAll()
    .where('invoice_id', '=', id)
    .orderBy('id')
    .execute()
  const notes = await work.db
    .selectFrom('credit_notes')
    .selectAll()
    .where('invoice_id', '=', id)
    .orderBy('id')
    .execute()
  const { applied } = await work.db
    .selectFrom('ledger_lines')
    .select(sql<number>`coalesce(sum(amount) filter (where amount > 0), 0)`.as('applied'))
    .where('invoice_id', '=', id)
    .where('account', '=', 'customer_credit')
    .executeTakeFirstOrThrow()
  return {
    ...presentInvoice(row),
    buyer_tax_id: row.buyer_tax_id,
    tax_treatment: row.tax_treatment,
    taxes: presentTaxes(row.taxes, row.currency),
    prices_include_tax: row.prices_include_tax,
    credit_applied: toDecimal(applied, row.currency),
    credit_notes: notes.map((note) => presentCreditNote(note, row.currency)),
    seller: row.seller,
    bill_to: row.bill_to,
    line_items: lines.map((line) => ({
      ...line,
      price: toDecimal(line.price, row.currency),
      total: toDecimal(line.total, row.currency),
    })),
  }
}
