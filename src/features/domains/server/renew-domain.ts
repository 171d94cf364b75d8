import { sql } from 'kysely'
import * as z from 'zod'
import { invoicePaid, invoiceVoided } from '#features/invoices/server/index.ts'
import { previewNextTerm, renewEarly, takeBackTerm } from '#features/renewals/server/index.ts'
import { lockService } from '#features/services/server/index.ts'
import { audit } from '#platform/audit.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Call } from '#platform/http/route.ts'
import { defineJob } from '#platform/jobs/job.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { Registrar } from '#platform/ports/registrar.ts'
import type { Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { conflict } from '#shared/api/errors.ts'
import { addMonths, dateOf, daysBetween, type CalendarDate } from '#shared/calendar.ts'
import type { estimateRenewal, renewDomain } from '../contract.ts'
import { loadDomain, updateDomain, type DomainRow } from './domain-rows.ts'
import { refundDomain } from './refund-domain.ts'
import { registrarOf } from './registry.ts'
import { laneOf } from './take-over.ts'
import { tellHolder } from './tell-holder.ts'

const mostYears = 10

/**
 * Asks only for the years that are missing, so neither a lost answer nor a registry that renews by itself
 * makes it twice. Answers with the new expiry.
 */
async function extendTo(registrar: Registrar, domain: string, target: CalendarDate): Promise<CalendarDate> {
  async function look(): Promise<{ expiresOn: CalendarDate; missing: number }> {
    const found = await registrar.inspect(domain)
    if (!found) throw new Refusal('not_ours', 'The registry no longer has this domain with us.')
    if (found.isPending) throw new Error('The registry has yet to decide on the renewal')
    return { ...found, missing: Math.round(daysBetween(found.expiresOn, target) / 365) }
  }
  const before = await look()
  if (before.missing > 0)
    await registrar.renew(domain, before.expiresOn, before.missing).catch(async (error: unknown) => {
      if (!(error instanceof Refusal) || (await look()).missing > 0) throw error
    })
  const after = before.missing > 0 ? await look() : before
  if (after.missing > 0) throw new Error('The registry has yet to show the renewal')
  return after.missing === 0 ? after.expiresOn : target
}

export const renewJob = defineJob({
  name: 'domains.renew-at-registry',
  input: z.object({ serviceId: z.int(), start: z.string() }),
  // Hourly for some months. Without an answer nothing may be refunded.
  attempts: 3000,
  deadlineSeconds: 300,
  async run({ platform, transact }, { serviceId, start }) {
    const period = sql<boolean>`service_id = ${serviceId} and period_start = ${start}`
    const { row, renewal } = await transact(async (work) => ({
      row: await loadDomain(work, serviceId, 'service_id'),
      renewal: await work.db.selectFrom('domain_renewals').selectAll().where(period).executeTakeFirst(),
    }))
    if (!renewal || renewal.is_done) return
    try {
      // The name may be another customer's by now.
      if (row.status !== 'active' || !row.expires_on)
        throw new Refusal('gone', 'The domain is no longer with us.')
      const expires_on = await extendTo(
        registrarOf(platform),
        row.domain,
        addMonths(row.expires_on, 12 * renewal.years),
      )
      await transact(async (work) => {
        await work.db.updateTable('domain_renewals').set({ is_done: true }).where(period).execute()
        await updateDomain(work, row, { expires_on, noticed_days: null, problem: null })
        await audit(work, row.client_id, 'domains.renewed', { id: row.id, domain: row.domain, expires_on })
        await tellHolder(work, row.id, 'renewed')
      })
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      await transact(async (work) => {
        await refundDomain(work, row, renewal.invoice_id, `${row.unicode_name} could not be renewed`)
        await work.db.deleteFrom('domain_renewals').where(period).execute()
        await takeBackTerm(work, serviceId, start)
        await updateDomain(work, row, { problem: error.message })
        await audit(work, row.client_id, 'domains.renewal-refused', { id: row.id, reason: error.code })
        await tellHolder(work, row.id, 'notRenewed')
      })
    }
  },
})

/** The terms of domains that an invoice renews, and that are not noted as paid. */
async function renewalsOn(
  { db }: Work,
  invoiceId: number,
): Promise<Omit<Tables['domain_renewals'], 'is_done'>[]> {
  const { rows } = await sql<Omit<Tables['domain_renewals'], 'is_done'>>`
    select billed.client_id, service_id, period_start, invoice_id,
      (select round((max(period_end) - billed.period_start) / 365.0)::integer from invoice_lines line
        where (line.invoice_id, line.service_id, line.period_start) = (billed.invoice_id, billed.service_id, billed.period_start)) as years
    from domains join billed_periods billed using (service_id)
    where domains.client_id = (select client_id from invoices where id = ${invoiceId}) and invoice_id = ${invoiceId}
      and not exists (select from orders where orders.invoice_id = ${invoiceId})
      and not exists (select from domain_renewals paid where (paid.service_id, paid.period_start) = (billed.service_id, billed.period_start))
    order by period_start`.execute(db)
  return rows
}

export const renewalReactions = [
  invoicePaid.on(async (work, { invoiceId }) => {
    for (const renewal of await renewalsOn(work, invoiceId)) {
      const { service_id: serviceId, period_start: start } = renewal
      await work.db.insertInto('domain_renewals').values(renewal).execute()
      await renewJob.enqueue(work, { serviceId, start }, laneOf(serviceId))
    }
  }),
  invoiceVoided.on(async (work, { invoiceId }) => {
    for (const { service_id, period_start } of (await renewalsOn(work, invoiceId)).toReversed())
      await takeBackTerm(work, service_id, period_start)
  }),
]

function expiryAfterRenewal({ now }: Work, row: DomainRow): CalendarDate {
  if (row.status !== 'active' || !row.expires_on)
    throw conflict('not_active', 'Only a domain that is with us can be renewed.')
  if (row.is_leaving) throw conflict('transfer_pending', 'Reject the transfer to another registrar first.')
  if (row.renewal)
    throw conflict(
      'renewal_pending',
      row.renewal.is_paid ? 'A renewal is under way.' : 'A renewal is billed already. Pay its invoice.',
    )
  const expiry = addMonths(row.expires_on, row.term)
  if (expiry > addMonths(dateOf(now), 12 * mostYears))
    throw conflict('too_far_ahead', `A domain runs for ${mostYears} years ahead at most.`)
  return expiry
}

export async function previewRenewal({
  work,
  params,
}: Call<typeof estimateRenewal>): Promise<Output<typeof estimateRenewal>> {
  const row = await loadDomain(work, params.id)
  return { expires_on: expiryAfterRenewal(work, row), ...(await previewNextTerm(work, row.service_id)) }
}

export async function renewByHand({
  work,
  params,
  body,
  note,
}: Call<typeof renewDomain>): Promise<Output<typeof renewDomain>> {
  await lockService(work, (await loadDomain(work, params.id)).service_id)
  const row = await loadDomain(work, params.id)
  expiryAfterRenewal(work, row)
  const invoice_id = await renewEarly(work, row.service_id, body.expected_total)
  note({ domain: row.domain, invoice_id })
  return { invoice_id }
}
