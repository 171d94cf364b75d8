import { brandById } from '#features/brands/server/index.ts'
import { selectOffers, type PackageOffer } from '#features/catalog/server/index.ts'
import { addSiteTask } from '#features/environments/server/index.ts'
import { hostingTypes } from '#features/services/contract.ts'
import { allowancesChanged, announce, lockService, updateService } from '#features/services/server/index.ts'
import { addSite, loadSite, sitesOf, startSiteTask } from '#features/sites/server/index.ts'
import { fixMeters } from '#features/usage/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import type { Task } from '#shared/api/live.ts'
import type { makePlan, PlanChoices } from '../../whmcs-calls.ts'
import { readImportedService } from './imported-services.ts'
import { shorten } from './text.ts'

/** Also those that are not on sale, so that a provider can keep packages for this alone. */
async function plansFor({ db }: Work, serviceId: number): Promise<PackageOffer[]> {
  const { brand_id, currency } = await db
    .selectFrom('services')
    .select(['brand_id', 'currency'])
    .where('id', '=', serviceId)
    .executeTakeFirstOrThrow()
  const offers = await selectOffers(db, { brand: await brandById(db, brand_id), currency })
    .where('type', 'in', hostingTypes)
    .where('environment_type', '=', 'production')
    .orderBy('disk')
    .orderBy('id')
    .execute()
  return offers.filter((offer) => offer.primary_accounts > 0 && offer.installable_apps.length > 0)
}

export async function readPlanChoices(work: Work, id: number): Promise<PlanChoices> {
  return {
    service: await readImportedService(work, id),
    packages: (await plansFor(work, id)).map((offer) => ({ ...offer, apps: offer.installable_apps })),
    locations: await work.db
      .selectFrom('locations')
      .select(['id', 'location as name'])
      .orderBy('id')
      .execute(),
  }
}

/** Nothing that is billed changes. If the site cannot be set up, the plan is left without one, and this can be repeated. */
export async function turnIntoPlan(
  call: Call<typeof makePlan>,
): Promise<{ service_id: number; site_id: number; task: Task }> {
  const {
    work,
    params: { id },
    body,
  } = call
  const { db } = work
  await readImportedService(work, id)
  const service = await lockService(work, id)
  if (service.status !== 'active')
    throw conflict('service_not_active', `This service is ${service.status}, so it cannot be changed.`)
  if ((await sitesOf(work, id)).length > 0) throw conflict('has_site', 'This service has a site already.')

  const offer = (await plansFor(work, id)).find((one) => one.id === body.package_id)
  if (!offer) throw invalid({ package_id: 'Choose a package that holds sites' })
  if (!offer.installable_apps.some((app) => app.id === body.app_id))
    throw invalid({ app_id: 'Choose an app that this package runs' })
  if (!(await db.selectFrom('locations').select('id').where('id', '=', body.location_id).executeTakeFirst()))
    throw invalid({ location_id: 'There is no such location' })

  const plan = { type: offer.type, package_id: offer.id, location_id: body.location_id }
  await updateService(work, id, plan)
  await fixMeters(work, id)
  await announce(work, allowancesChanged, { ...service, ...plan })

  const owner = await db
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'memberships.user_id')
    .select('email')
    .where((where) => where.and({ 'memberships.client_id': service.client_id, is_owner: true }))
    .executeTakeFirst()
  const siteId = await addSite(work, {
    clientId: service.client_id,
    serviceId: id,
    locationId: body.location_id,
    app: await db.selectFrom('apps').selectAll().where('id', '=', body.app_id).executeTakeFirstOrThrow(),
    installer: null,
    nickname: shorten(service.nickname, 50),
    adminEmail: owner?.email ?? '',
  })
  const site = await loadSite(work, siteId)
  const task = await startSiteTask(work, addSiteTask, site, `Set up ${site.nickname}`, {
    siteId,
    installsApp: false,
  })
  call.attribute({ clientId: service.client_id })
  call.note({ ...body, site_id: siteId })
  return { service_id: id, site_id: siteId, task }
}
