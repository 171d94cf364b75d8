import { percentOf } from '#features/tax/server/index.ts'
import { inLanguage } from '#platform/languages.ts'
import { conflict } from '#shared/api/errors.ts'
import { allocate, sum, toDecimal } from '#shared/money.ts'
import { t } from '../messages.ts'
import { buyerName, type Paper } from './paper.ts'

// Elements stand in the order that the UBL 2.1 schema requires. BR-… are rules of EN 16931.

type Xml = Record<string, unknown>

const namespace = 'urn:oasis:names:specification:ubl:schema:xsd'
const vat = { 'cac:TaxScheme': { 'cbc:ID': 'VAT' } }
const categories = { taxed: 'S', none: 'O', exempt: 'E', 'reverse-charge': 'AE' }
const kinds = {
  invoice: { root: 'Invoice', code: '380', quantity: 'InvoicedQuantity' },
  creditNote: { root: 'CreditNote', code: '381', quantity: 'CreditedQuantity' },
}

/** The standard has one rate to a line, so taxes that stack are given as their sum. */
function category({ tax_treatment, taxes }: Paper): Xml {
  const percent = percentOf(sum(taxes.map((tax) => tax.rate_ppm)))
  return {
    'cbc:ID': categories[tax_treatment],
    'cbc:Percent': tax_treatment === 'none' ? undefined : percent,
  }
}

/** What is not subject to VAT carries no VAT ids (BR-O-02), and an id without a country's prefix is none (BR-CO-09). */
function taxRegistration(paper: Paper, id: string | null | undefined): Xml | undefined {
  if (!id || paper.tax_treatment === 'none') return undefined
  return { 'cbc:CompanyID': id, 'cac:TaxScheme': { 'cbc:ID': /^[A-Z]{2}/.test(id) ? 'VAT' : 'TAX' } }
}

function parties(paper: Paper): Xml {
  const { seller, bill_to: buyer } = paper
  const [street, ...rest] = seller.address
  const supplier = {
    'cac:PartyIdentification': { 'cbc:ID': seller.tax_id ?? seller.email },
    'cac:PostalAddress': {
      'cbc:StreetName': street,
      'cbc:AdditionalStreetName': rest.join(', ') || undefined,
      'cac:Country': { 'cbc:IdentificationCode': seller.country },
    },
    'cac:PartyTaxScheme': taxRegistration(paper, seller.tax_id),
    'cac:PartyLegalEntity': { 'cbc:RegistrationName': seller.name },
    'cac:Contact': { 'cbc:ElectronicMail': seller.email },
  }
  const customer = {
    'cac:PostalAddress': {
      'cbc:StreetName': buyer.address1,
      'cbc:AdditionalStreetName': buyer.address2 || undefined,
      'cbc:CityName': buyer.city,
      'cbc:PostalZone': buyer.zip || undefined,
      'cbc:CountrySubentity': buyer.state || undefined,
      'cac:Country': { 'cbc:IdentificationCode': buyer.country },
    },
    'cac:PartyTaxScheme': taxRegistration(paper, paper.buyer_tax_id),
    'cac:PartyLegalEntity': { 'cbc:RegistrationName': buyerName(paper) },
  }
  return {
    'cac:AccountingSupplierParty': { 'cac:Party': supplier },
    'cac:AccountingCustomerParty': { 'cac:Party': customer },
  }
}

export async function renderUbl(paper: Paper): Promise<Buffer> {
  const { currency, subtotal, tax, total, corrects, tax_treatment: treatment } = paper
  if (!paper.seller.country || (treatment !== 'none' && !paper.seller.tax_id)) {
    const reason = "It was issued without the seller's country or tax id, which EN 16931 requires."
    throw conflict('seller_incomplete', `${paper.full_id} has no UBL file. ${reason}`)
  }
  const { root, code, quantity: quantityName } = kinds[corrects ? 'creditNote' : 'invoice']
  const money = (minor: number): Xml => ({ '@currencyID': currency, '#': toDecimal(minor, currency) })
  const totals = paper.lines.map((line) => line.total)
  const nets = sum(totals) === subtotal ? totals : allocate(subtotal, totals)
  const lines = paper.lines.map((line, index) => {
    const net = nets[index] ?? 0
    return {
      'cbc:ID': index + 1,
      // A price is never negative (BR-27), so a discount has a negative quantity.
      [`cbc:${quantityName}`]: { '@unitCode': 'C62', '#': net < 0 ? -line.quantity : line.quantity },
      'cbc:LineExtensionAmount': money(net),
      'cac:InvoicePeriod': line.period_start && {
        'cbc:StartDate': line.period_start,
        'cbc:EndDate': line.period_end,
      },
      'cac:Item': {
        'cbc:Name': line.description,
        'cac:ClassifiedTaxCategory': { ...category(paper), ...vat },
      },
      'cac:Price': {
        'cbc:PriceAmount': money(Math.abs(net)),
        'cbc:BaseQuantity': { '@unitCode': 'C62', '#': line.quantity },
      },
    }
  })
  const document = {
    '@xmlns': `${namespace}:${root}-2`,
    '@xmlns:cac': `${namespace}:CommonAggregateComponents-2`,
    '@xmlns:cbc': `${namespace}:CommonBasicComponents-2`,
    'cbc:CustomizationID': 'urn:cen.eu:en16931:2017',
    'cbc:ID': paper.full_id,
    'cbc:IssueDate': paper.invoice_date,
    'cbc:DueDate': corrects ? undefined : paper.due_date,
    [`cbc:${root}TypeCode`]: code,
    'cbc:DocumentCurrencyCode': currency,
    'cac:BillingReference': corrects && { 'cac:InvoiceDocumentReference': { 'cbc:ID': corrects } },
    ...parties(paper),
    'cac:PaymentTerms': corrects && {
      'cbc:Note': inLanguage(paper.language, () => t('corrects', { invoice: corrects })),
    },
    'cac:TaxTotal': {
      'cbc:TaxAmount': money(tax),
      'cac:TaxSubtotal': {
        'cbc:TaxableAmount': money(subtotal),
        'cbc:TaxAmount': money(tax),
        'cac:TaxCategory': {
          ...category(paper),
          'cbc:TaxExemptionReason':
            treatment === 'taxed' ? undefined : inLanguage(paper.language, () => t(treatment)),
          ...vat,
        },
      },
    },
    'cac:LegalMonetaryTotal': {
      'cbc:LineExtensionAmount': money(subtotal),
      'cbc:TaxExclusiveAmount': money(subtotal),
      'cbc:TaxInclusiveAmount': money(total),
      'cbc:PrepaidAmount': corrects ? undefined : money(total - paper.due),
      'cbc:PayableAmount': money(corrects ? total : paper.due),
    },
    [`cac:${root}Line`]: lines,
  }
  const { create } = await import('xmlbuilder2')
  const options = { version: '1.0', encoding: 'UTF-8', invalidCharReplacement: '' } as const
  return Buffer.from(create(options, { [root]: escapeAmpersands(document) }).end({ prettyPrint: true }))
}

/** The builder decodes its input once, and then writes what looks like an entity as it is. So `&` is escaped twice. */
function escapeAmpersands(node: unknown): unknown {
  if (typeof node === 'string') return node.replaceAll('&', '&amp;amp;')
  if (Array.isArray(node)) return node.map(escapeAmpersands)
  if (typeof node !== 'object' || node === null) return node
  return Object.fromEntries(Object.entries(node).map(([name, child]) => [name, escapeAmpersands(child)]))
}
