import { sql, type Selectable, type SelectQueryBuilder, type Updateable } from 'kysely'
import type { ServiceStatus } from '#features/services/contract.ts'
import { paginate } from '#platform/db/paginate.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Call } from '#platform/http/route.ts'
import { publish } from '#platform/live.ts'
import type { Ports } from '#platform/platform.ts'
import type { Work } from '#platform/work.ts'
import type { Page } from '#shared/api/endpoint.ts'
import { notFound } from '#shared/api/errors.ts'
import { dateOf } from '#shared/calendar.ts'
import type { Term } from '#shared/terms.ts'
import type { Domain, DomainSummary, listDomains } from '../contract.ts'

export const privacyAddon = 'domain-privacy'

export interface DomainRow extends Selectable<Tables['domains']> {
  brand_id: number
  term: Term
  service_status: ServiceStatus
  is_held_by_staff: boolean
  auto_renew: boolean
  is_ending: boolean
  is_private: boolean
  renewal: Domain['renewal']
}

const isEnding = sql<boolean>`(services.status = 'cancelled'
  or exists (select from service_cancellations where service_id = services.id))`

export function selectDomains({ db }: Work): SelectQueryBuilder<Tables, 'domains' | 'services', DomainRow> {
  return db
    .selectFrom('domains')
    .innerJoin('services', 'services.id', 'domains.service_id')
    .selectAll('domains')
    .select([
      'services.brand_id',
      'services.term',
      'services.status as service_status',
      sql<boolean>`suspension_reason is not distinct from 'staff'`.as('is_held_by_staff'),
      sql<boolean>`auto_renew and not ${isEnding}`.as('auto_renew'),
      isEnding.as('is_ending'),
      sql<boolean>`exists (select from service_addons join addons on addons.id = addon_id
        where service_id = services.id and identity = ${privacyAddon})`.as('is_private'),
      sql<Domain['renewal']>`(
        select json_build_object('invoice_id', billed.invoice_id, 'period_start', period_start,
          'is_paid', paid.is_done is not null)
        from billed_periods billed left join domain_renewals paid using (service_id, period_start)
        where service_id = services.id and paid.is_done is not true
          and billed.invoice_id not in (select invoice_id from orders where orders.service_id = services.id)
        order by period_start limit 1)`.as('renewal'),
    ])
}

export async function loadDomain(work: Work, id: number, by: 'id' | 'service_id' = 'id'): Promise<DomainRow> {
  const row = await selectDomains(work).where(`domains.${by}`, '=', id).executeTakeFirst()
  if (!row) throw notFound('domain')
  return row
}

export async function updateDomain(
  work: Work,
  row: DomainRow,
  changes: Updateable<Tables['domains']>,
): Promise<void> {
  await work.db.updateTable('domains').set(changes).where('id', '=', row.id).execute()
  await publish(work, row.client_id, 'services', { topic: 'changed', feature: 'domains' })
}

function summarize({ now }: Work, row: DomainRow): DomainSummary & { client_id: number } {
  const is_expired = row.status === 'active' && row.expires_on !== null && row.expires_on < dateOf(now)
  return { ...row, identity: row.unicode_name, is_expired }
}

export function pageOfDomains({
  work,
  query,
}: Pick<Call<typeof listDomains>, 'work' | 'query'>): Promise<Page<ReturnType<typeof summarize>>> {
  const fields = {
    id: 'domains.id',
    domain: sql`unicode_name || ' ' || domain`,
    expires_on: 'expires_on',
    status: 'domains.status',
  }
  return paginate(selectDomains(work), query, { fields, sortBy: 'domain', sortOrder: 'ASC' }, (row) =>
    summarize(work, row),
  )
}

export async function readDomain(work: Work, id: number, ports: Ports): Promise<Domain> {
  const row = await loadDomain(work, id)
  const { rows } = await sql<Pick<Domain, 'order_id' | 'zone_id' | 'site'>>`select
    (select min(id) from orders where service_id = ${row.service_id}) as order_id,
    (select id from dns_zones where client_id = ${row.client_id} and domain = ${row.domain}) as zone_id,
    (select json_build_object('id', id, 'nickname', nickname) from sites join site_domains on site_id = sites.id
      where sites.client_id = ${row.client_id} and site_domains.domain = ${row.domain}) as site`.execute(
    work.db,
  )
  return {
    ...summarize(work, row),
    ...row,
    ...(rows[0] ?? { order_id: null, zone_id: null, site: null }),
    contact: row.contacts,
    our_nameservers: ports.dns.server.nameservers.toSorted(),
    is_sandbox: ports.registrar?.isSandbox ?? false,
  }
}
