import { sql, type RawBuilder } from 'kysely'
import { zoneScreenPath } from '#features/dns/contract.ts'
import { domainScreenPath } from '#features/domains/contract.ts'
import { invoiceScreenPath } from '#features/invoices/contract.ts'
import { planScreenPath, planType, serviceScreenPath } from '#features/services/contract.ts'
import { siteScreenPath } from '#features/sites/contract.ts'
import { ticketScreenPath } from '#features/tickets/contract.ts'
import { ticketText } from '#features/tickets/server/index.ts'
import { can, type Access } from '#shared/access.ts'

export interface SearchSource {
  kind: string
  access: Access
  /** Selects `id`, `client_id`, `title` and `detail`. The last two are what is searched. */
  rows: RawBuilder<unknown>
  path: (id: number) => string
}

export const searchSources: SearchSource[] = [
  {
    kind: 'site',
    access: can('read', 'services'),
    rows: sql`select id, client_id, nickname as title, coalesce(client_domain, temp_domain) as detail
      from sites where removed_at is null`,
    path: siteScreenPath,
  },
  {
    kind: 'plan',
    access: can('read', 'services'),
    rows: sql`select services.id, client_id, nickname as title, packages.name as detail
      from services join packages on packages.id = package_id
      where services.type = ${planType} and status <> 'cancelled'`,
    path: planScreenPath,
  },
  ...['virt-guest', 'dedicated', 'colocation', 'enterprise-cloud'].map((type) => ({
    kind: 'server',
    access: can('read', 'services'),
    rows: sql`select id, client_id, nickname as title, concat_ws(' ', (select name from packages where id = package_id),
        (select string_agg(host(ip), ' ' order by ip) from pool_addresses where service_id = services.id)) as detail
      from services where type = ${type} and status <> 'cancelled'`,
    path: (id: number) => serviceScreenPath({ id, type }),
  })),
  {
    kind: 'domain',
    access: can('read', 'services'),
    rows: sql`select id, client_id, unicode_name as title, coalesce(nullif(domain, unicode_name), '') as detail
      from domains where status <> 'failed'`,
    path: domainScreenPath,
  },
  {
    kind: 'zone',
    access: can('read', 'dns'),
    rows: sql`select id, client_id, domain as title, '' as detail from dns_zones`,
    path: zoneScreenPath,
  },
  {
    kind: 'ticket',
    access: can('read', 'tickets'),
    rows: sql`select id, client_id, ${ticketText} as title, '' as detail from tickets`,
    path: ticketScreenPath,
  },
  {
    kind: 'invoice',
    access: can('read', 'invoices'),
    rows: sql`select id, client_id, full_id as title, description as detail from invoices`,
    path: invoiceScreenPath,
  },
]
