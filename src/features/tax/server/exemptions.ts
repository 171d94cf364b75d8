import type { Selectable } from 'kysely'
import * as z from 'zod'
import { billingAddress } from '#features/addresses/server/index.ts'
import { lockAccount } from '#features/ledger/server/index.ts'
import { notifyClient } from '#features/notifications/server/index.ts'
import { audit } from '#platform/audit.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Call } from '#platform/http/route.ts'
import { defineJob } from '#platform/jobs/job.ts'
import { publish } from '#platform/live.ts'
import type { Work } from '#platform/work.ts'
import { invalid, notFound } from '#shared/api/errors.ts'
import { countryName } from '#shared/countries.ts'
import type { requestExemption } from '../contract.ts'
import { checkTaxId, euCountries, exemptionCountries, vatPrefix } from '../tax-ids.ts'
import { documentsOf } from './documents.ts'
import { t } from './messages.ts'
import { isReverseCharged, sellerOf } from './tax-rule.ts'

type ExemptionRow = Selectable<Tables['tax_exemptions']>

export async function exemptionOf({ db }: Work, clientId: number): Promise<ExemptionRow | null> {
  const row = db.selectFrom('tax_exemptions').selectAll().where('client_id', '=', clientId)
  return (await row.executeTakeFirst()) ?? null
}

function findExemption({ db }: Work, id: number): Promise<ExemptionRow | undefined> {
  return db.selectFrom('tax_exemptions').selectAll().where('id', '=', id).executeTakeFirst()
}

export async function dropExemption({ db }: Work, clientId: number): Promise<null> {
  await db.deleteFrom('tax_exemptions').where('client_id', '=', clientId).execute()
  return null
}

export async function decide(
  work: Work,
  id: number,
  { status, note }: { status: 'approved' | 'rejected'; note?: string | undefined },
  by: 'staff' | 'register' = 'staff',
): Promise<ExemptionRow> {
  const found = await findExemption(work, id)
  if (!found) throw notFound('request')
  const { id: clientId, brand_id: brandId } = await lockAccount(work, found.client_id)
  const decision = { status, note: note || null, is_reverse_charge_only: by === 'register' }
  await work.db.updateTable('tax_exemptions').set(decision).where('id', '=', id).execute()
  await publish(work, clientId, 'account', { topic: 'changed', feature: 'tax' })
  await notifyClient(work, { clientId, brandId, about: 'billing' }, () => ({
    subject: t(`${status}Subject`),
    text: t(`${status}Text`, { number: found.number, note: note ?? '' }).trim(),
  }))
  return { ...found, ...decision }
}

async function warn({ db }: Work, id: number, warning: string | null): Promise<void> {
  await db.updateTable('tax_exemptions').set({ warning }).where('id', '=', id).execute()
}

/** Approves reverse charge for an id that VIES knows. All else waits for staff, with what was found. */
export const checkExemptionJob = defineJob({
  name: 'tax.check-exemption',
  input: z.object({ id: z.int() }),
  // About two days: a member state's register is often away for hours.
  attempts: 60,
  async run({ platform, transact, signal }, { id }) {
    const request = await transact((work) => findExemption(work, id))
    if (request?.status !== 'pending') return
    const { country, number } = request
    const { validateEntity } = await import('stdnum')
    const checksum = country === 'US' ? undefined : validateEntity(country, number)
    const doubt = checksum?.checked && !checksum.isValid ? t('checksumWarning') : null
    if (!euCountries.includes(country)) return transact((work) => warn(work, id, doubt))

    await transact((work) => warn(work, id, doubt ?? t('uncheckedWarning')))
    const isKnown = await platform.ports.vatRegister.knows(vatPrefix(country), number, signal)
    await transact(async (work) => {
      const account = await lockAccount(work, request.client_id)
      if ((await findExemption(work, id))?.status !== 'pending') return
      await warn(work, id, isKnown ? null : [doubt, t('invalidWarning')].join(' ').trim())
      if (!isKnown || !isReverseCharged(country, await sellerOf(work, account.brand_id))) return
      await decide(work, id, { status: 'approved' }, 'register')
      await audit(work, account.id, 'tax.verified', { id, country, number })
    })
  },
})

export async function askForExemption({
  work,
  actor,
  body,
}: Call<typeof requestExemption>): Promise<ExemptionRow> {
  const { clientId } = actor
  await lockAccount(work, clientId)
  const { country } = await billingAddress(work, clientId)
  if (!exemptionCountries.includes(country))
    throw invalid({ number: `Tax exemption is not offered for a billing address in ${countryName(country)}` })
  const { number, valid, help } = checkTaxId(body.number, country)
  if (!valid || number === '')
    throw invalid({ number: `A tax id in ${countryName(country)} has this form: ${help}` })
  const own = await documentsOf(work, clientId)
  const unknown = body.document_ids.find((id) => !own.some((document) => document.id === id))
  if (unknown) throw invalid({ document_ids: `There is no document ${unknown} on this account` })

  await dropExemption(work, clientId)
  const { document_ids } = body
  const row = await work.db
    .insertInto('tax_exemptions')
    .values({ client_id: clientId, country, number, document_ids, status: 'pending', created_at: work.now })
    .returningAll()
    .executeTakeFirstOrThrow()
  await checkExemptionJob.enqueue(work, { id: row.id })
  return row
}
