import { sql, type Selectable } from 'kysely'
import { lockInvoice, type LockedInvoice } from '#features/invoices/server/index.ts'
import { postEntry } from '#features/ledger/server/index.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Work } from '#platform/work.ts'
import { addDays, addMonths, dateOf, type CalendarDate } from '#shared/calendar.ts'
import { share, sum } from '#shared/money.ts'
import { auditReferrer, isSelfReferral, referByOrder, type ReferralRow } from './add-referral.ts'
import { commissionBases } from './commission-base.ts'
import { loadAccount, type PartnerAccount } from './partner-account.ts'

type Terms = Pick<Selectable<Tables['commissions']>, 'pricing_type' | 'rate'>

interface Billed {
  service_id: number
  description: string
  billed: number
  credited: number
  first_invoice: number
  first_day: CalendarDate
}

async function billedServices({ db }: Work, { id, client_id }: LockedInvoice): Promise<Billed[]> {
  const { rows } = await sql<Billed>`
    select line.service_id, packages.name as description, line.billed, earliest.id as first_invoice,
      earliest.invoice_date as first_day,
      (select coalesce(sum(total), 0) from credit_notes
        where invoice_id = ${id} and service_id = line.service_id) as credited
    from (select service_id, sum(total) as billed from invoice_lines where invoice_id = ${id} group by 1) line
    join services on services.id = line.service_id
    join packages on packages.id = services.package_id
    join invoices earliest on earliest.id = (select min(invoice_id) from invoice_lines
      where client_id = ${client_id} and service_id = line.service_id and total > 0)
    order by 1`.execute(db)
  return rows
}

async function unpaidPart({ db }: Work, { id, due }: LockedInvoice): Promise<number> {
  const { rows } = await sql<{ amount: number }>`
    select total as amount from credit_notes where invoice_id = ${id} and service_id is null
    union all
    select amount from ledger_lines where invoice_id = ${id} and account = 'customer_credit' and amount > 0`.execute(
    db,
  )
  return due + sum(rows.map(({ amount }) => amount))
}

/** What a newly paid invoice earns for each of its services. */
async function termsFor(
  work: Work,
  referral: ReferralRow,
  referrer: PartnerAccount,
  invoice: LockedInvoice,
): Promise<(service: Billed) => Terms | undefined> {
  if (referral.programme === 'friend') {
    // A reward is account credit, which has one currency.
    const isRewarded = referral.status === 'pending' && invoice.currency === referrer.currency
    const rate = Math.round(referrer.rules.friend_percent * 100)
    return () => (isRewarded ? { pricing_type: 'one_time', rate } : undefined)
  }
  const level = await work.db
    .selectFrom('partner_levels')
    .selectAll()
    .where('name', '=', referrer.affiliate_level ?? '')
    .executeTakeFirst()
  return ({ first_invoice, first_day }) => {
    if (!level) return undefined
    if (first_invoice === invoice.id) return { pricing_type: 'one_time', rate: level.one_time_rate }
    const months = level.recurring_months
    const hasEnded = months !== null && invoice.invoice_date > addMonths(first_day, months)
    return hasEnded ? undefined : { pricing_type: 'recurring', rate: level.recurring_rate }
  }
}

async function setStatus({ db }: Work, { id }: ReferralRow, status: ReferralRow['status']): Promise<void> {
  await db.updateTable('referrals').set({ status }).where('id', '=', id).execute()
}

/**
 * Books the difference between what an invoice should have earned, as it stands now, and what it has.
 * So news may come twice or in any order. It only adds rows for the referrer, and so needs no second account's lock.
 */
export async function bookCommission(
  work: Work,
  { invoiceId, clientId }: { invoiceId: number; clientId: number },
  isNewlyPaid = false,
): Promise<void> {
  const { db } = work
  const referral =
    (await db.selectFrom('referrals').selectAll().where('referred_id', '=', clientId).executeTakeFirst()) ??
    (isNewlyPaid ? await referByOrder(work, clientId, invoiceId) : undefined)
  if (!referral) return
  const invoice = await lockInvoice(work, invoiceId)
  const referrer = await loadAccount(work, referral.client_id)
  let mayEarn = isNewlyPaid && referral.status !== 'rejected'
  if (mayEarn && (await isSelfReferral(work, referrer.id, clientId))) {
    await setStatus(work, referral, 'rejected')
    await auditReferrer(work, referrer.id, 'partners.referral-rejected', { id: referral.id })
    mayEarn = false
  }
  const newTerms = mayEarn ? await termsFor(work, referral, referrer, invoice) : () => undefined
  const booked = await db
    .selectFrom('commissions')
    .selectAll()
    .where('invoice_id', '=', invoiceId)
    .orderBy('id')
    .execute()
  const services = await billedServices(work, invoice)
  const bases = commissionBases({ ...invoice, unpaid: await unpaidPart(work, invoice), services })
  const today = dateOf(work.now)
  const { currency } = invoice

  for (const [at, service] of services.entries()) {
    const own = booked.filter((row) => row.service_id === service.service_id)
    const latest = own.at(-1)
    const terms = latest ?? newTerms(service)
    if (!terms) continue
    const amount = share(bases[at] ?? 0, terms.rate, 10_000) - sum(own.map((row) => row.amount))
    if (amount === 0 || (amount > 0 && !mayEarn)) continue
    // A reversal leaves the hold together with what it reverses.
    const heldUntil = latest && latest.available_date > today ? latest.available_date : today
    const { id } = await db
      .insertInto('commissions')
      .values({
        client_id: referrer.id,
        referral_id: referral.id,
        programme: referral.programme,
        invoice_id: invoiceId,
        service_id: service.service_id,
        description: service.description,
        pricing_type: terms.pricing_type,
        rate: terms.rate,
        amount,
        currency,
        credit_date: today,
        available_date: amount > 0 ? addDays(today, referrer.rules.hold_days) : heldUntil,
      })
      .returning('id')
      .executeTakeFirstOrThrow()
    const amounts = { commissions: amount, commissions_payable: -amount }
    await postEntry(work, { clientId: referrer.id, key: `commission:${id}`, currency, amounts })
    await auditReferrer(work, referrer.id, amount > 0 ? 'partners.earned' : 'partners.reversed', {
      id,
      amount,
      currency,
    })
    if (referral.status === 'pending') await setStatus(work, referral, 'active')
  }
}
