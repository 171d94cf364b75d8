import { postalAddressSchema } from '#features/addresses/contract.ts'
import { billingAddress } from '#features/addresses/server/index.ts'
import { brandById } from '#features/brands/server/index.ts'
import { postEntry } from '#features/ledger/server/index.ts'
import { accountLanguage } from '#features/notifications/server/index.ts'
import { applyTax, presentTaxes, taxRuleFor, type TaxRule } from '#features/tax/server/index.ts'
import { audit } from '#platform/audit.ts'
import { inLanguage } from '#platform/languages.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { dateOf, type CalendarDate } from '#shared/calendar.ts'
import { prose } from '#shared/language.ts'
import { sum, toDecimal } from '#shared/money.ts'
import type { Preview, Seller } from '../contract.ts'
import { nextNumber } from './numbers.ts'
import { invoiceIssued } from './settle-invoice.ts'

export interface DraftLine {
  description: string
  total: number
  /** 1 unless given. It divides `total` evenly. */
  quantity?: number
  service_id: number
  /** The first and the last day paid for. */
  period_start: CalendarDate
  period_end: CalendarDate
}

export interface InvoiceDraft {
  clientId: number
  brandId: number
  currency: string
  description: string
  dueDate: CalendarDate
  lines: readonly DraftLine[]
  /** The terms that it pays for. The database refuses one that was billed before. */
  periods: readonly { service_id: number; period_start: CalendarDate }[]
}

type Priced = Pick<DraftLine, 'description' | 'total'>

export function previewInvoice(lines: readonly Priced[], rule: TaxRule, currency: string): Preview {
  const totals = applyTax(sum(lines.map((line) => line.total)), rule)
  return {
    currency,
    lines: lines.map(({ description, total }) => ({ description, total: toDecimal(total, currency) })),
    taxes: presentTaxes(totals.taxes, currency),
    prices_include_tax: rule.inclusive,
    tax: toDecimal(totals.tax, currency),
    total: toDecimal(totals.total, currency),
  }
}

/** For a locked account. Do it late in the transaction: it holds up the brand's other invoices until commit. */
export async function issueInvoice(work: Work, draft: InvoiceDraft): Promise<number> {
  const { clientId, brandId, currency, lines, periods } = draft
  const brand = await brandById(work.db, brandId)
  const billTo = postalAddressSchema.parse(await billingAddress(work, clientId))
  const rule = await taxRuleFor(work, { clientId, brandId, place: billTo })
  const { subtotal, tax, total, taxes } = applyTax(sum(lines.map((line) => line.total)), rule)
  const language = await accountLanguage(work, clientId)
  const translated = (text: string): string => inLanguage(language, () => prose(text))
  const seller: Seller = {
    name: rule.seller?.legal_name ?? brand.name,
    address: brand.address_lines,
    email: brand.support_email,
    country: rule.seller?.country,
    tax_id: rule.seller?.tax_id || undefined,
    transfer_instructions: rule.seller?.transfer_instructions || undefined,
  }
  const { id } = await work.db
    .insertInto('invoices')
    .values({
      ...(await nextNumber(work, brand, 'invoice')),
      client_id: clientId,
      brand_id: brandId,
      language,
      description: translated(draft.description),
      status: 'open',
      invoice_date: dateOf(work.now),
      due_date: draft.dueDate,
      currency,
      subtotal,
      tax,
      total,
      taxes: JSON.stringify(taxes),
      tax_treatment: rule.treatment,
      prices_include_tax: rule.inclusive,
      buyer_tax_id: rule.buyerTaxId,
      seller: JSON.stringify(seller),
      bill_to: JSON.stringify(billTo),
    })
    .returning('id')
    .executeTakeFirstOrThrow()

  const belongs = { client_id: clientId, invoice_id: id }
  for (const some of inBatches(periods)) {
    await work.db
      .insertInto('billed_periods')
      .values(some.map((period) => ({ ...period, ...belongs })))
      .execute()
  }
  for (const some of inBatches(lines)) {
    const rows = some.map(({ quantity = 1, ...line }) => ({
      ...line,
      description: translated(line.description),
      ...belongs,
      quantity,
      price: line.total / quantity,
    }))
    await work.db.insertInto('invoice_lines').values(rows).execute()
  }
  const amounts = { receivable: total, revenue: -subtotal, tax: -tax }
  await postEntry(work, { clientId, key: `invoice:${id}`, currency, invoiceId: id, amounts })
  await audit(work, clientId, 'invoices.issued', { id, total, currency })
  await asSystem(work, (system) => invoiceIssued.emit(system, { invoiceId: id, clientId }))
  return id
}

/** A statement takes a limited number of parameters. */
function* inBatches<Row>(rows: readonly Row[]): Iterable<Row[]> {
  for (let start = 0; start < rows.length; start += 1000) yield rows.slice(start, start + 1000)
}
