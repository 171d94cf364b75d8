import { sql, type Insertable, type Updateable } from 'kysely'
import { lockService, terminateService } from '#features/services/server/index.ts'
import type { Tables } from '#platform/db/tables.ts'
import { publish } from '#platform/live.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import type { KeyFacts } from './rules/keys.ts'
import type { Names } from './rules/names.ts'
import { readCertificate, type Pasted } from './rules/read-certificate.ts'
import { mayUseKey } from './private-key.ts'
import { loadCertificate } from './read-certificates.ts'

const certificatesPerClient = 5000

interface Holder {
  clientId: number
  siteId: number | undefined
}

export async function updateCertificate(
  work: Work,
  id: number,
  changes: Updateable<Tables['certificates']>,
): Promise<void> {
  const row = await work.db
    .updateTable('certificates')
    .set(changes)
    .where('id', '=', id)
    .returning('client_id')
    .executeTakeFirst()
  if (row) await publish(work, row.client_id, 'services', { topic: 'changed', feature: 'certificates' })
}

async function addRow(
  work: Work,
  { clientId, siteId }: Holder,
  values: Omit<Insertable<Tables['certificates']>, 'client_id' | 'source' | 'created_at'>,
): Promise<number> {
  const { db } = work
  if (siteId && !(await db.selectFrom('sites').select('id').where('id', '=', siteId).executeTakeFirst()))
    throw invalid({ site_id: 'There is no such site' })
  const { count } = await db
    .selectFrom('certificates')
    .select(sql<number>`count(*)`.as('count'))
    .where('client_id', '=', clientId)
    .executeTakeFirstOrThrow()
  if (count >= certificatesPerClient)
    throw conflict('too_many_certificates', `An account can hold ${certificatesPerClient} certificates.`)
  const { id } = await db
    .insertInto('certificates')
    .values({ ...values, client_id: clientId, site_id: siteId, source: 'imported', created_at: work.now })
    .returning('id')
    .executeTakeFirstOrThrow()
  return id
}

export function storeRequest(
  work: Work,
  holder: Holder,
  request: Names & KeyFacts & { csr: string; key: string | undefined },
): Promise<number> {
  const { common_name, alt_names, key_type, key_size, key_digest, csr, key } = request
  const sealed_key = key ? work.secrets.seal(key) : null
  return addRow(work, holder, { common_name, alt_names, key_type, key_size, key_digest, csr, sealed_key })
}

/** It completes the signing request that it answers, or the same certificate imported before. */
export async function storeCertificate(work: Work, holder: Holder, pasted: Pasted): Promise<number> {
  const { certificate, key } = readCertificate(pasted)
  const withSameKey = await work.db
    .selectFrom('certificates')
    .selectAll()
    .where('client_id', '=', holder.clientId)
    .where('key_digest', '=', certificate.key_digest)
    .execute()
  // Anyone can put a public key in a certificate, so that must not bring them its private key.
  const related = withSameKey.filter((row) => mayUseKey(work, row))
  const sealed_key = key ? work.secrets.seal(key) : related.find((row) => row.sealed_key)?.sealed_key
  if (!sealed_key)
    throw invalid({ key: 'Enter the private key. No signing request here matches this certificate' })
  const same = related.find((row) => row.crt === certificate.crt && row.source !== 'letsencrypt')
  if (same) {
    await updateCertificate(work, same.id, {
      sealed_key,
      chain_crts: certificate.chain_crts || same.chain_crts,
    })
    return same.id
  }
  const request = related.find((row) => row.crt === null && row.service_id === null)
  if (!request) return addRow(work, holder, { ...certificate, sealed_key })
  await updateCertificate(work, request.id, { ...certificate, sealed_key })
  return request.id
}

export async function removeCertificate(work: Work, id: number): Promise<string> {
  const { service_id, common_name } = await loadCertificate(work, id)
  const status = service_id && (await lockService(work, service_id)).status
  if (status === 'pending')
    throw conflict('order_open', 'Its order is still open. Wait for it, or cancel it.')
  await work.db.selectFrom('certificates').select('id').where('id', '=', id).forUpdate().execute()
  const { sites } = await asSystem(work, (system) => loadCertificate(system, id))
  if (sites.length > 0)
    throw conflict('certificate_in_use', 'A site uses this certificate. Replace or remove it there first.')
  if (service_id && status !== 'cancelled') await terminateService(work, service_id)
  const removed = await work.db.deleteFrom('certificates').where('id', '=', id).returning('id').execute()
  if (removed.length === 0) throw conflict('certificate_in_use', 'This certificate belongs to another site.')
  return common_name
}
