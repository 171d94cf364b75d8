import { placeSite, type Placement } from '#features/hosts/server/index.ts'
import type { AppInstallation } from '#platform/ports/web-host.ts'
import { randomPassword } from '#platform/secrets.ts'
import type { Work } from '#platform/work.ts'
import { installedApps } from '#shared/installers.ts'
import type { EnvironmentType } from '../contract.ts'
import { firstDatabaseName, newSiteKey, newTempDomain } from './names.ts'
import type { SiteRow } from './read-sites.ts'

export interface NewSite {
  clientId: number
  serviceId: number
  locationId: number
  app: { id: number; minimum_php_version: string }
  installer: AppInstallation['installer'] | null
  nickname: string
  adminEmail: string
  parentId?: number | null
  /** It is filled from a backup of `source`, and its app's logins come with that. */
  copy?: { source: SiteRow; type: EnvironmentType; isScrubbed: boolean; isSafeHarbor?: boolean | undefined }
}

/** A copy goes where its source's backups are sure to be within reach. */
async function placeBeside({ db }: Work, source: SiteRow): Promise<Placement> {
  const host = await db
    .selectFrom('hosts')
    .select('temp_domain_suffix')
    .where('id', '=', source.host_id)
    .executeTakeFirstOrThrow()
  return { hostId: source.host_id, tempDomainSuffix: host.temp_domain_suffix, phpVersion: source.php_version }
}

/** Reserves a place on a host and fixes the site's names and passwords, so that setting it up can be repeated. */
export async function addSite(work: Work, site: NewSite): Promise<number> {
  const { locationId, installer, app, copy } = site
  const placement = copy
    ? await placeBeside(work, copy.source)
    : await placeSite(work, {
        locationId,
        installer,
        minimumPhpVersion: app.minimum_php_version,
      })
  const key = newSiteKey()
  const { id } = await work.db
    .insertInto('sites')
    .values({
      client_id: site.clientId,
      service_id: site.serviceId,
      host_id: placement.hostId,
      app_id: app.id,
      key,
      nickname: site.nickname,
      temp_domain: newTempDomain(site.nickname, placement.tempDomainSuffix),
      state: 'pending',
      php_version: placement.phpVersion,
      installer,
      web_root: copy?.source.web_root ?? (installer ? installedApps[installer].webRoot : ''),
      admin_email: site.adminEmail,
      sealed_admin_password: installer && !copy ? work.secrets.seal(randomPassword()) : null,
      parent_id: site.parentId,
      environment_type: copy?.type,
      is_safe_harbor: copy?.isSafeHarbor,
      is_scrubbed: copy?.isScrubbed,
    })
    .returning('id')
    .executeTakeFirstOrThrow()

  const database = { client_id: site.clientId, site_id: id, name: firstDatabaseName(key) }
  await work.db.insertInto('site_databases').values(database).execute()
  await work.db
    .insertInto('site_database_users')
    .values({ ...database, sealed_password: work.secrets.seal(randomPassword()), databases: [database.name] })
    .execute()
  return id
}
