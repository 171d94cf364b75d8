import { sql, type RawBuilder, type Selectable, type SelectQueryBuilder } from 'kysely'
import { domainsOf, liveSite } from '#features/sites/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Call } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import type { Page } from '#shared/api/endpoint.ts'
import type {
  Certificate,
  CertificateFiles,
  listCertificates,
  SiteCertificate,
  SiteSsl,
} from '../contract.ts'
import { kindOfNames } from '../contract.ts'

export type CertificateRow = Selectable<Tables['certificates']> &
  Pick<Certificate, 'status' | 'sites' | 'service'>

function statusAt(now: Date): RawBuilder<Certificate['status']> {
  return sql`case when valid_to <= ${now} then 'EXPIRED'
    when exists (select from sites where certificate_id = certificates.id) then 'INSTALLED' else 'NOT_INSTALLED' end`
}

export function selectCertificates({
  db,
  now,
}: Work): SelectQueryBuilder<Tables, 'certificates', CertificateRow> {
  return db
    .selectFrom('certificates')
    .selectAll()
    .select([
      statusAt(now).as('status'),
      sql<
        Certificate['sites']
      >`(select coalesce(json_agg(json_build_object('id', id, 'nickname', nickname) order by id), '[]')
        from sites where certificate_id = certificates.id)`.as('sites'),
      sql<Certificate['service']>`(select json_build_object('id', id, 'status', status)
        from services where id = certificates.service_id)`.as('service'),
    ])
}

export function loadCertificate(work: Work, id: number): Promise<CertificateRow> {
  return selectCertificates(work).where('id', '=', id).executeTakeFirstOrThrow()
}

export function presentCertificate(row: CertificateRow): CertificateFiles {
  return {
    ...row,
    ...kindOfNames(row.alt_names),
    issuer: row.issuer || null,
    is_issued: row.crt !== null,
    is_expired: row.status === 'EXPIRED',
    is_installed: row.sites.length > 0,
    is_self_signed: row.issuer === '',
    has_key: row.sealed_key !== null,
    valid_from_date: row.valid_from?.toISOString() ?? null,
    valid_to_date: row.valid_to?.toISOString() ?? null,
  }
}

export function pageOfCertificates({
  work,
  actor,
  query,
}: Call<typeof listCertificates>): Promise<Page<Certificate>> {
  const fields = {
    id: 'id',
    common_name: 'common_name',
    valid_to_date: 'valid_to',
    status: statusAt(work.now),
    alt_names: sql`array_to_string(alt_names, ' ')`,
  }
  return paginate(
    selectCertificates(work).where('client_id', '=', actor.clientId),
    query,
    { fields, sortBy: 'id', sortOrder: 'DESC' },
    presentCertificate,
  )
}

export async function readSiteSsl(work: Work, siteId: number): Promise<SiteSsl> {
  const site = await liveSite(work, siteId)
  const names = domainsOf(site).flatMap((domain) => [domain, domain.replace(/^[^.]+/, '*')])
  const rows = await selectCertificates(work)
    .where('client_id', '=', site.client_id)
    .where(
      sql<boolean>`(id = ${site.certificate_id} or (alt_names && ${names}::text[]
        and crt is not null and sealed_key is not null and source <> 'letsencrypt'))`,
    )
    .orderBy('valid_to', 'desc')
    .execute()
  const all = rows.map((row): SiteCertificate => {
    const { is_expired: expired, valid_from_date, valid_to_date, ...shown } = presentCertificate(row)
    const installed = row.id === site.certificate_id
    const status = expired ? 'EXPIRED' : installed ? 'INSTALLED' : 'NOT_INSTALLED'
    return {
      ...shown,
      status,
      expired,
      installed,
      chain: row.chain_crts,
      valid_from: valid_from_date,
      valid_to: valid_to_date,
    }
  })
  const certificate = all.find(({ installed }) => installed) ?? null
  return {
    status: certificate?.status ?? 'NOT_INSTALLED',
    force_https: site.force_https,
    certificate,
    others: all.filter(({ installed }) => !installed),
  }
}
