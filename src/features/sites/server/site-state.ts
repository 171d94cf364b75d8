import type { Updateable } from 'kysely'
import { connectToHost } from '#features/hosts/server/index.ts'
import { hasSafeHarbor } from '#features/services/server/index.ts'
import { publicKeysForSite } from '#features/ssh-keys/server/index.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { JobContext } from '#platform/jobs/job.ts'
import { publish } from '#platform/live.ts'
import { MOST_WORKERS, type SiteState, type WebHost } from '#platform/ports/web-host.ts'
import type { Work } from '#platform/work.ts'
import { containerStates, mailState } from './mail-and-containers.ts'
import { loadSite, type SiteRow } from './read-sites.ts'
import { servedNames } from './served-names.ts'

/** Autoscaling doubles a plan's workers, and containers add theirs. */
export function mostWorkers(site: SiteRow): number {
  return Math.min(site.php_workers * 2 + site.container_workers, MOST_WORKERS)
}

/** What the site's host should have, from the database alone. */
export async function desiredState(work: Work, site: SiteRow): Promise<SiteState> {
  const { db, secrets } = work
  const databases = await db
    .selectFrom('site_databases')
    .select('name')
    .where('site_id', '=', site.id)
    .orderBy('name')
    .execute()
  const users = await db
    .selectFrom('site_database_users')
    .selectAll()
    .where('site_id', '=', site.id)
    .orderBy('name')
    .execute()
  const commands = await db
    .selectFrom('site_commands')
    .select(['id', 'schedule', 'command', 'enabled'])
    .where('site_id', '=', site.id)
    .orderBy('id')
    .execute()
  const ftpUsers = await db
    .selectFrom('site_ftp_users')
    .selectAll()
    .where('site_id', '=', site.id)
    .orderBy('name')
    .execute()
  const blacklist = await db
    .selectFrom('blacklist_entries')
    .innerJoin('services', 'services.id', 'service_id')
    .select('networks')
    .where('service_id', '=', site.service_id)
    .where(hasSafeHarbor)
    .orderBy('blacklist_entries.id')
    .execute()
  const { http_username: username, sealed_http_password, sealed_ssh_password } = site
  return {
    key: site.key,
    ...(await servedNames(work, site)),
    php: {
      version: site.php_version,
      workers: site.php_workers,
      ...(site.autoscales && !site.is_autoscale_capped && { mostWorkers: mostWorkers(site) }),
      ...(site.sealed_new_relic_key && {
        newRelic: {
          key: secrets.open(site.sealed_new_relic_key),
          appName: site.client_domain ?? site.temp_domain,
        },
      }),
    },
    cacheMinutes: site.cache_minutes,
    accelerated: site.is_accelerated,
    webRoot: site.web_root,
    databases: databases.map(({ name }) => name),
    databaseUsers: users.map((user) => ({
      name: user.name,
      password: secrets.open(user.sealed_password),
      databases: user.databases,
      readonly: user.readonly,
    })),
    suspended: site.suspended,
    preview: site.environment_type !== 'production',
    ...(username &&
      sealed_http_password && { httpUser: { username, password: secrets.open(sealed_http_password) } }),
    ...(blacklist.length > 0 && { blocked: blacklist.flatMap(({ networks }) => networks) }),
    mail: await mailState(work, site),
    containers: await containerStates(work, site),
    commands,
    ssh: {
      keys: await publicKeysForSite(work, site.id),
      ...(sealed_ssh_password && { password: secrets.open(sealed_ssh_password) }),
    },
    ftpUsers: ftpUsers.map(({ name, folder, sealed_password }) => ({
      name,
      folder,
      password: secrets.open(sealed_password),
    })),
  }
}

export async function reachSite(
  context: JobContext,
  siteId: number,
): Promise<{ site: SiteRow; host: WebHost }> {
  const site = await context.transact((work) => loadSite(work, siteId))
  return { site, host: await connectToHost(context, site.host_id) }
}

export async function updateSite(
  work: Work,
  id: number,
  changes: Updateable<Tables['sites']>,
): Promise<void> {
  const { client_id } = await work.db
    .updateTable('sites')
    .set(changes)
    .where('id', '=', id)
    .returning('client_id')
    .executeTakeFirstOrThrow()
  await publish(work, client_id, 'services', { topic: 'changed', feature: 'sites' })
}
