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
import { allowance, termAmount } from './allowances.ts'

interface ServiceRow extends Selectable<Tables['services']> {
  amount: number
  package: Selectable<Tables['packages']>
  location: Service['location']
  addons: (Selectable<Tables['addons']> & { qty: number; term_fee: number })[]
  disk: number
  bandwidth: number
  php_workers: number
  site_count: number
  disk_used_bytes: number
  order_id: number | null
  cancellation: Service['cancellation']
}

function selectServices(work: Work): SelectQueryBuilder<Tables, 'services', ServiceRow> {
  const itsSites = sql`from sites where service_id = services.id and removed_at is null`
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
      sql<number>`(select count(*) ${itsSites} and environment_type = 'production')`.as('site_count'),
      sql<number>`(select coalesce(sum(disk_used_bytes), 0) ${itsSites})`.as('disk_used_bytes'),
      sql<number | null>`(select min(id) from orders where service_id = services.id)`.as('order_id'),
      sql<Service['cancellation']>`(select json_build_object('id', id, 'scheduled_date', scheduled_date)
        from service_cancellations where service_id = services.id)`.as('cancellation'),
    ])
}

function presentService(row: ServiceRow): Service {
  const { currency, term, disk, bandwidth, php_workers } = row
  return {
    ...row,
    identity: row.nickname,
    is_cancellable: !row.cancellation && (row.status === 'active' || row.status === 'suspended'),
    has_safe_harbor: row.addons.some(({ class_type }) => class_type === safeHarborClass),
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
