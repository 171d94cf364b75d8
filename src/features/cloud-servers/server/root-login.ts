import { sql } from 'kysely'
import { encrypt } from 'unixcrypt'
import { shareSecret, withdrawShare } from '#features/datashares/server/index.ts'
import { randomPassword } from '#platform/secrets.ts'
import type { Work } from '#platform/work.ts'
import { invalid } from '#shared/api/errors.ts'
import { loadServer, updateServer } from './server-row.ts'

/** The public keys that root gets. A server with no way in is refused. */
export async function chooseKeys(
  { db }: Work,
  clientId: number,
  { use_password, ssh_key_ids }: { use_password: boolean; ssh_key_ids: number[] },
): Promise<string[]> {
  if (!use_password && ssh_key_ids.length === 0)
    throw invalid({ ssh_key_ids: 'Choose an SSH key or a password, or nobody could sign in' })
  const keys = await db
    .selectFrom('ssh_keys')
    .select(['id', 'public_key'])
    .where('client_id', '=', clientId)
    .where(sql<boolean>`id = any(${ssh_key_ids})`)
    .execute()
  const unknown = ssh_key_ids.find((id) => !keys.some((key) => key.id === id))
  if (unknown) throw invalid({ ssh_key_ids: `This account has no SSH key ${unknown}` })
  return [...new Set(keys.map((key) => key.public_key))]
}

/** Makes root a new password, or none. Only its hash outlives the datashare. */
export async function replacePassword(work: Work, id: number, isWanted: boolean): Promise<void> {
  const { client_id: clientId, datashare_id: old, addresses } = await loadServer(work, id)
  await withdrawShare(work, old)
  if (!isWanted) return updateServer(work, id, { sealed_password_hash: null })
  const secret = randomPassword()
  const details = { host: addresses[0]?.ip ?? '', username: 'root' }
  await updateServer(work, id, {
    sealed_password_hash: work.secrets.seal(encrypt(secret)),
    datashare_id: await shareSecret(work, {
      clientId,
      serviceId: id,
      type: 'server',
      details,
      secret,
      views: 3,
      days: 30,
    }),
  })
}
