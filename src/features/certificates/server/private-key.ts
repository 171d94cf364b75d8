import { audit } from '#platform/audit.ts'
import { outsideChosenSites, requireAccess } from '#platform/http/authorize.ts'
import type { Preparation } from '#platform/http/route.ts'
import { runWork, type Work } from '#platform/work.ts'
import { sitesForCall } from '#shared/site-limits.ts'
import { readPrivateKey, type getCertificate } from '../contract.ts'

/** A team that is limited to chosen sites gets only the keys of certificates that were made for them. */
export function mayUseKey({ scope }: Work, { site_id }: { site_id: number | null }): boolean {
  return scope === 'system' || (scope.siteIds?.includes(site_id ?? 0) ?? true)
}

export async function openKey(work: Work, id: number): Promise<{ key: string | null; name: string }> {
  const row = await work.db.selectFrom('certificates').selectAll().where('id', '=', id).executeTakeFirst()
  if (!row || !mayUseKey(work, row)) throw outsideChosenSites()
  return { key: row.sealed_key && work.secrets.open(row.sealed_key), name: row.common_name }
}

/** A GET runs read-only, so one that asks for the key is checked and audited here as `readPrivateKey` is. */
export async function keyIfAsked(call: Preparation<typeof getCertificate>): Promise<{ key?: string | null }> {
  const { query, actor, params, platform } = call
  if (
    ![query.fields, query['fields[]']]
      .join()
      .split(/[\s,]+/)
      .includes('key')
  )
    return {}
  requireAccess(readPrivateKey.access, actor)
  const { clientId, userId } = actor
  const scope = { clientId, userId, siteIds: sitesForCall(actor.grants, readPrivateKey.access, true) }
  const cause = await call.transact((work) => Promise.resolve(work.cause))
  return runWork(platform, { scope, cause }, async (work) => {
    const { key, name } = await openKey(work, params.id)
    await audit(work, clientId, readPrivateKey.name, { id: params.id, common_name: name })
    return { key }
  })
}
