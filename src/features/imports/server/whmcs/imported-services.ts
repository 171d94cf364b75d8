import { sql, type SelectQueryBuilder } from 'kysely'
import { paginate } from '#platform/db/paginate.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Call } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import type { Page } from '#shared/api/endpoint.ts'
import { notFound } from '#shared/api/errors.ts'
import { toDecimal } from '#shared/money.ts'
import type { ImportedService, listImportedServices } from '../../whmcs-calls.ts'

type Row = Omit<ImportedService, 'amount'> & { term_fee: number }

const liveSites = sql`from sites
  where service_id = services.id and environment_type = 'production' and removed_at is null`

/** Add-ons are in `whmcs_services` too, and hold no site. */
function selectImported({
  db,
}: Work): SelectQueryBuilder<Tables, 'services' | 'whmcs_services' | 'clients', Row> {
  return db
    .selectFrom('services')
    .innerJoin('whmcs_services', 'whmcs_services.service_id', 'services.id')
    .innerJoin('clients', 'clients.id', 'services.client_id')
    .select([
      'services.id',
      'services.nickname',
      'services.client_id',
      'services.status',
      'services.currency',
    ])
    .select(['term as months', 'term_fee', 'next_bill_date', 'server', 'username'])
    .select(['clients.name as client', 'is_moving_in'])
    .select([
      sql<string>`(select name from packages where id = services.package_id)`.as('package_name'),
      sql<Row['site']>`(select json_build_object('id', id, 'domain', coalesce(client_domain, temp_domain))
        ${liveSites} order by id limit 1)`.as('site'),
    ])
    .where(sql<boolean>`services.id in (select local_id from whmcs_rows where kind = 'services')`)
}

function present(row: Row): ImportedService {
  return { ...row, amount: toDecimal(row.term_fee, row.currency) }
}

export async function readImportedService(work: Work, id: number): Promise<ImportedService> {
  const row = await selectImported(work).where('services.id', '=', id).executeTakeFirst()
  if (!row) throw notFound('service')
  return present(row)
}

export function pageOfImportedServices({
  work,
  query,
}: Call<typeof listImportedServices>): Promise<Page<ImportedService>> {
  const fields = {
    id: 'services.id',
    text: sql`concat_ws(' ', services.nickname, clients.name, username, server)`,
    place: sql`case when exists (select ${liveSites}) then 'here' else 'old' end`,
  }
  const running = selectImported(work).where('services.status', '<>', 'cancelled')
  return paginate(running, query, { fields, sortBy: 'id', sortOrder: 'ASC' }, present)
}
