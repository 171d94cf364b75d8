import { sql } from 'kysely'
import { startMove } from '#features/backups/server/index.ts'
import { openHosts, updateHost, type HostRow } from '#features/hosts/server/index.ts'
import type { Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { ApiError } from '#shared/api/errors.ts'
import { drainBatch, type drainWebHost } from '../contract.ts'

const moving = sql`tasks.action = 'backups.move-site' and tasks.status in ('pending', 'running')`

export async function drain(work: Work, host: HostRow): Promise<Output<typeof drainWebHost>> {
  await updateHost(work, host.id, { accepts_sites: false })
  const { rows: arriving } = await sql<{ id: number }>`
    select (input -> 'place' ->> 'host_id')::integer as id from tasks where ${moving}`.execute(work.db)
  const targets = (await openHosts(work))
    .filter((other) => other.location_id === host.location_id)
    .map((other) => ({ ...other, room: other.room - arriving.filter(({ id }) => id === other.id).length }))
  const sites = await work.db
    .selectFrom('sites')
    .select(['id', 'php_version', sql<string>`coalesce(client_domain, temp_domain)`.as('domain')])
    .where('host_id', '=', host.id)
    .where('removed_at', 'is', null)
    .where(sql<boolean>`not exists (select from tasks where site_id = sites.id and ${moving})`)
    .orderBy('id')
    .execute()

  const result: Output<typeof drainWebHost> = { started: 0, waiting: sites.length, left: [] }
  for (const { id, domain, php_version } of sites) {
    if (result.started === drainBatch) break
    result.waiting -= 1
    const [target] = targets
      .filter(({ room, php_versions }) => room > 0 && php_versions.includes(php_version))
      .sort((one, other) => other.room - one.room)
    if (!target) {
      result.left.push({
        domain,
        reason: `No open host in ${host.location} has room and PHP ${php_version}.`,
      })
      continue
    }
    try {
      // It refuses before it writes anything.
      const body = { host_id: target.id, from_last_backup: false, leave_mail: false }
      await startMove({ work, params: { id }, body, attribute: () => undefined, note: () => undefined })
      target.room -= 1
      result.started += 1
    } catch (error) {
      if (!(error instanceof ApiError)) throw error
      const reason = error.fields?.leave_mail
        ? 'It has mailboxes, whose mail would stay behind. Move it by itself.'
        : (error.fields?.host_id ?? error.message)
      result.left.push({ domain, reason })
    }
  }
  return result
}
