import { sql } from 'kysely'
import { changeService, estimateChange, loadSubscription, ownOffer } from '#features/renewals/server/index.ts'
import { hostingTypeOf } from '#features/services/contract.ts'
import { lockService } from '#features/services/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import { asSystem, type Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { conflict } from '#shared/api/errors.ts'
import { toDecimal } from '#shared/money.ts'
import { safeHarborClass } from '#shared/safe-harbor.ts'
import { termFee } from '#shared/terms.ts'
import type { enrol, estimateSafeHarbor, SafeHarbor } from '../contract.ts'
import { record } from './history.ts'
import { startDueRounds } from './rounds.ts'

type Standing = Pick<SafeHarbor, 'eligible' | 'reason' | 'enrolled' | 'addon'>
type Counts = Omit<SafeHarbor, keyof Standing>

function standingOf(request: Work, serviceId: number): Promise<Standing> {
  return asSystem(request, async (work) => {
    const service = await loadSubscription(work, serviceId)
    const { currency, term, status } = service
    if (!hostingTypeOf(service.type))
      return {
        eligible: false,
        reason: 'Safe harbor is for plans and shared hosting.',
        enrolled: false,
        addon: null,
      }
    const bought = await work.db
      .selectFrom('service_addons')
      .innerJoin('addons', 'addons.id', 'addon_id')
      .select(['id', 'term_fee'])
      .where((row) => row.and({ service_id: serviceId, class_type: safeHarborClass }))
      .executeTakeFirst()
    const offer = await ownOffer(work, service)
    const offered = offer.addons.find(
      ({ class_type }) => class_type === safeHarborClass && offer.currency === currency,
    )
    const priced = bought ?? (offered && { id: offered.id, term_fee: termFee(offered, term) })
    const inactive = status === 'active' ? null : `This service is ${status}.`
    const reason = priced ? inactive : `Safe harbor is not offered with ${service.package_name}.`
    return {
      eligible: reason === null,
      reason,
      enrolled: bought !== undefined,
      addon: priced
        ? { id: priced.id, term_fee: toDecimal(priced.term_fee, currency), term, currency }
        : null,
    }
  })
}

function countsOf({ db }: Work, serviceId: number): Promise<Counts> {
  const sites = sql`select id from sites where service_id = ${serviceId} and removed_at is null`
  return db
    .selectNoFrom([
      sql<number>`(select count(*) from site_patches join magento_patches patch on patch.id = patch_id
        where site_id in (${sites} and environment_type = 'production')
          and state in ('missing', 'conflict') and not is_withdrawn)`.as('missing_patches'),
      sql<number>`(select count(*) from malware_hits where site_id in (${sites}) and status = 'found')`.as(
        'malware_hits',
      ),
      sql<number>`(select count(*) from blacklist_entries where service_id = ${serviceId})`.as(
        'blacklist_entries',
      ),
      sql<number>`(select count(*) from (${sites} and is_safe_harbor) staging)`.as('staging_environments'),
    ])
    .executeTakeFirstOrThrow()
}

export async function describe(work: Work, serviceId: number): Promise<SafeHarbor> {
  return { ...(await standingOf(work, serviceId)), ...(await countsOf(work, serviceId)) }
}

/** The change that enrols a service, or takes an enrolled one out. */
function opposite({ addon, reason, enrolled }: Standing): { addon_id: number; quantity: number } {
  if (reason !== null || !addon) throw conflict('not_eligible', reason ?? '')
  return { addon_id: addon.id, quantity: enrolled ? 0 : 1 }
}

export async function estimate(work: Work, serviceId: number): Promise<Output<typeof estimateSafeHarbor>> {
  return estimateChange(work, serviceId, opposite(await standingOf(work, serviceId)))
}

export async function setEnrolled(
  { work, params: { id }, note }: Pick<Call<typeof enrol>, 'work' | 'params' | 'note'>,
  isWanted: boolean,
  expectedTotal?: string,
): Promise<Output<typeof enrol>> {
  const { client_id } = await lockService(work, id)
  const now = await describe(work, id)
  if (now.enrolled === isWanted)
    throw conflict(
      'enrolment_unchanged',
      `This service is ${isWanted ? 'already' : 'not'} enrolled in safe harbor.`,
    )
  if (!isWanted && now.staging_environments > 0)
    throw conflict('has_staging', 'Delete the safe-harbor staging environments first.')
  const invoice_id = await changeService(work, id, opposite(now), expectedTotal)
  await record(work, { id, client_id }, isWanted ? 'enrolled' : 'left')
  await startDueRounds(work, id)
  note({ invoice_id })
  return { ...(await describe(work, id)), invoice_id }
}
