import { hasSafeHarbor } from '#features/services/server/index.ts'
import { changeableSite, type SiteRow } from '#features/sites/server/index.ts'
import type { Work } from '#platform/work.ts'
import { conflict, notFound } from '#shared/api/errors.ts'

export async function requireEnrolled({ db }: Work, serviceId: number): Promise<void> {
  const found = await db
    .selectFrom('services')
    .select('id')
    .where('id', '=', serviceId)
    .where(hasSafeHarbor)
    .execute()
  if (found.length === 0) throw conflict('not_enrolled', 'This service is not enrolled in safe harbor.')
}

export async function siteOfService(work: Work, serviceId: number, siteId: number): Promise<SiteRow> {
  const found = await work.db
    .selectFrom('sites')
    .select('id')
    .where((site) => site.and({ id: siteId, service_id: serviceId }))
    .execute()
  if (found.length === 0) throw notFound('site')
  return changeableSite(work, siteId)
}

export async function stagingIdOf({ db }: Work, siteId: number): Promise<number | undefined> {
  const staging = await db
    .selectFrom('sites')
    .select('id')
    .where('parent_id', '=', siteId)
    .where('is_safe_harbor', '=', true)
    .where('removed_at', 'is', null)
    .executeTakeFirst()
  return staging?.id
}
