import { sql, type Selectable, type SelectQueryBuilder } from 'kysely'
import { allowance } from '#features/services/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Call } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import type { Page } from '#shared/api/endpoint.ts'
import { installedApps } from '#shared/installers.ts'
import type { listSites, Site } from '../contract.ts'

type Related = Pick<
  Site,
  | 'addons'
  | 'app'
  | 'package'
  | 'service'
  | 'location'
  | 'ip'
  | 'php_workers'
  | 'staging_count'
  | 'dev_count'
  | 'plan_suspended'
  | 'has_cloudflare'
>
interface Names {
  https_port: number
  pointers: Selectable<Tables['site_domains']>[]
  /** Those of the installed certificate. */
  certificate_names: string[] | null
}
export type SiteRow = Selectable<Tables['sites']> &
  Names &
  Related & { driver: string; http_port: number; suspended: boolean; child_count: number }

const domain = sql<string>`coalesce(sites.client_domain, sites.temp_domain)`

const children = sql`select count(*) from sites child where child.parent_id = sites.id and child.removed_at is null`

function selectSites(work: Work): SelectQueryBuilder<Tables, 'sites' | 'services' | 'hosts', SiteRow> {
  return work.db
    .selectFrom('sites')
    .innerJoin('services', 'services.id', 'sites.service_id')
    .innerJoin('hosts', 'hosts.id', 'sites.host_id')
    .selectAll('sites')
    .select(['hosts.ip', 'hosts.driver', 'hosts.http_port', allowance('php-workers').as('php_workers')])
    .select([
      'hosts.https_port',
      sql<Names['pointers']>`(select coalesce(json_agg(site_domains order by reverse(domain)), '[]')
        from site_domains where site_id = sites.id)`.as('pointers'),
      sql<
        Names['certificate_names']
      >`(select alt_names from certificates where id = sites.certificate_id)`.as('certificate_names'),
    ])
    .select([
      sql<boolean>`services.status = 'suspended'`.as('plan_suspended'),
      sql<boolean>`services.status = 'suspended' or sites.is_suspended`.as('suspended'),
      sql<boolean>`exists (select from site_cloudflare where site_id = sites.id and is_wanted)`.as(
        'has_cloudflare',
      ),
      sql<number>`(${children})`.as('child_count'),
      sql<number>`(${children} and child.environment_type = 'staging')`.as('staging_count'),
      sql<number>`(${children} and child.environment_type = 'development')`.as('dev_count'),
      sql<
        Site['addons']
      >`(select coalesce(json_agg(json_build_object('id', id, 'identity', identity, 'name', name, 'qty', quantity)
        order by id), '[]') from site_addons join addons on addons.id = addon_id where site_id = sites.id)`.as(
        'addons',
      ),
      sql<Site['app']>`(select to_json(apps) from apps where id = sites.app_id)`.as('app'),
      sql<Site['package']>`(select to_json(packages) from packages where id = services.package_id)`.as(
        'package',
      ),
      sql<Site['location']>`(select to_json(locations) from locations where id = hosts.location_id)`.as(
        'location',
      ),
      sql<
        Site['service']
      >`json_build_object('id', services.id, 'nickname', services.nickname, 'type', services.type,
        'order_id', (select min(id) from orders where service_id = services.id))`.as('service'),
    ])
}

export function siteUrl(site: SiteRow): URL {
  const primary = site.client_domain ?? site.temp_domain
  return new URL(
    site.is_https ? `https://${primary}:${site.https_port}` : `http://${primary}:${site.http_port}`,
  )
}

export function presentSite(row: SiteRow): Site {
  const primary = row.client_domain ?? row.temp_domain
  const url = siteUrl(row).origin
  const parent = row.parent_id === null ? null : { id: row.parent_id }
  const features = {
    autoscale: row.autoscales,
    'page-cache': row.cache_minutes > 0,
    cdn: row.is_accelerated,
    cloudflare: row.has_cloudflare,
    https: row.is_https,
    'new-relic': row.sealed_new_relic_key !== null,
    'password-protection': row.sealed_http_password !== null,
  }
  return {
    ...row,
    parent_account: parent,
    reference_account: row.environment_type === 'production' ? null : parent,
    is_domain_agnostic: row.installer === null,
    features: Object.entries(features).flatMap(([name, isOn]) => (isOn ? name : [])),
    domain: primary,
    vanity_domain: row.pointers.find((pointer) => !pointer.registered_domain)?.domain ?? null,
    url,
    admin_url: row.installer && url + installedApps[row.installer].adminPath,
    unix_user: row.key,
    deploy_date: row.deploy_date?.toISOString() ?? null,
    measured_at: row.measured_at?.toISOString() ?? null,
    is_sandbox: row.driver === 'sandbox',
  }
}

export function loadSite(work: Work, id: number): Promise<SiteRow> {
  return selectSites(work).where('sites.id', '=', id).executeTakeFirstOrThrow()
}

export async function readSite(work: Work, id: number): Promise<Site> {
  return presentSite(await loadSite(work, id))
}

export function pageOfSites({
  work,
  actor,
  query,
}: Omit<Call<typeof listSites>, 'params'>): Promise<Page<Site>> {
  return paginate(
    selectSites(work).where('sites.client_id', '=', actor.clientId).where('sites.removed_at', 'is', null),
    query,
    {
      fields: {
        id: 'sites.id',
        nickname: 'sites.nickname',
        state: 'sites.state',
        service_id: 'sites.service_id',
        parent_id: 'sites.parent_id',
        environment_type: 'sites.environment_type',
        deploy_date: 'sites.deploy_date',
        domain,
        text: sql`sites.nickname || ' ' || ${domain}`,
      },
      sortBy: 'id',
      sortOrder: 'DESC',
    },
    presentSite,
  )
}
