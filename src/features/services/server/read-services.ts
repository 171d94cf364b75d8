import { sql, type Selectable, type SelectQueryBuilder } from 'kysely'
import { paginate } from '#platform/db/paginate.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Call } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import type { Page } from '#shared/api/endpoint.ts'
import { toDecimal } from '#shared/money.ts'
import { safeHarborClass } from '#shared/safe-harbor.ts'
import { termNames } from '#shared/terms.ts'
import type { listServices, Service } from '../contract.ts'
import { allowance, allowsStencils, termAmount } from './allowances.ts'

interface ServiceRow extends Selectable<Tables['services']> {
  amount: number
  package: Selectable<Tables['packages']>
  location: Service['location']
  addons: (Selectable<Tables['addons']> & { qty: number; term_fee: number })[]
  disk: number
  bandwidth: number
  php_workers: number
  sites: Pick<Service, 'site_count' | 'child_count' | 'dev_count' | 'disk_used_bytes' | 'nodes'>
  order_id: number | null
  cancellation: Service['cancellation']
}

function selectServices(work: Work): SelectQueryBuilder<Tables, 'services', ServiceRow> {
  return work.db
    .selectFrom('services')
    .selectAll()
    .select([
      termAmount.as('amount'),
      sql<ServiceRow['package']>`(select to_json(packages) from packages where id = package_id)`.as(
        'package',
      ),
      sql<ServiceRow['location']>`(select to_json(locations) from locations where id = location_id)`.as(
        'location',
      ),
      sql<ServiceRow['addons']>`(select coalesce(json_agg(bought order by bought.id), '[]') from (
        select addons.*, quantity as qty, service_addons.term_fee from service_addons join addons on addons.id = addon_id
        where service_id = services.id) bought)`.as('addons'),
      allowance('disk').as('disk'),
      allowance('bandwidth').as('bandwidth'),
      allowance('php-workers').as('php_workers'),
      sql<ServiceRow['sites']>`(select json_build_object(
          'site_count', count(*) filter (where environment_type = 'production'),
          'child_count', count(parent_id) filter (where environment_type = 'production'),
          'dev_count', count(*) filter (where environment_type = 'development'),
          'disk_used_bytes', coalesce(sum(disk_used_bytes), 0),
          'nodes', coalesce(jsonb_agg(distinct jsonb_build_object('ip', (select ip from hosts where id = host_id))), '[]'))
        from sites where service_id = services.id and removed_at is null)`.as('sites'),
      sql<number | null>`(select min(id) from orders where service_id = services.id)`.as('order_id'),
      sql<Service['cancellation']>`(select json_build_object('id', id, 'scheduled_date', scheduled_date)
        from service_cancellations where service_id = services.id)`.as('cancellation'),
    ])
}

function presentService(row: ServiceRow): Service {
  const { currency, term, disk, bandwidth, php_workers } = row
  const has_safe_harbor = row.addons.some(({ class_type }) => class_type === safeHarborClass)
  const features: [Service['features'][number], boolean][] = [
    ['staging', row.package.staging_accounts > 0],
    ['development', row.package.dev_accounts > 0],
    ['stencils', allowsStencils(row.package)],
    ['safe-harbor', has_safe_harbor],
  ]
  return {
    ...row,
    ...row.sites,
    plan_type: row.package.is_cluster ? 'cluster' : null,
    features: features.flatMap(([name, isOn]) => (isOn ? name : [])),
    identity: row.nickname,
    is_cancellable: !row.cancellation && (row.status === 'active' || row.status === 'suspended'),
    has_safe_harbor,
    description: row.package.name,
    environment_type: row.package.environment_type,
    cloud_id: row.location_id,
    billing_term: {
      months: term,
      term: termNames[term],
      amount: toDecimal(row.amount, currency),
      currency,
      next_bill_date: row.next_bill_date,
    },
    addons: row.addons.map((addon) => ({
      ...addon,
      system_ids: [addon.class_type],
      term_fee: toDecimal(addon.term_fee, currency),
      term_price_total: toDecimal(addon.term_fee * addon.qty, currency),
    })),
    limits: {
      sites: row.package.primary_accounts + row.package.child_accounts,
      disk,
      bandwidth,
      php_workers,
    },
  }
}

export function pageOfServices(
  { work, actor, query }: Pick<Call<typeof listServices>, 'work' | 'actor' | 'query'>,
  only = sql<boolean>`true`,
): Promise<Page<Service>> {
  return paginate(
    selectServices(work).where('client_id', '=', actor.clientId).where(only),
    query,
    {
      fields: {
        id: 'id',
        nickname: 'nickname',
        type: 'type',
        status: 'status',
        state: 'state',
        start_date: 'start_date',
        next_bill_date: 'next_bill_date',
      },
      sortBy: 'id',
      sortOrder: 'DESC',
    },
    presentService,
  )
}

export async function readService(work: Work, id: number): Promise<Service> {
  return presentService(await selectServices(work).where('id', '=', id).executeTakeFirstOrThrow())
}
