import * as z from 'zod'
import { createZone, zoneHolding } from '#features/dns/server/index.ts'
import { updateService } from '#features/services/server/index.ts'
import { defineJob } from '#platform/jobs/job.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { DomainChange, Registration } from '#platform/ports/registrar.ts'
import type { Work } from '#platform/work.ts'
import { addMonths, dateOf } from '#shared/calendar.ts'
import { loadDomain, updateDomain, type DomainRow } from './domain-rows.ts'
import { holderOf, newAuthCode, registrarOf } from './registry.ts'
import { tellHolder } from './tell-holder.ts'

/** Background changes of one domain take turns. */
export const laneOf = (serviceId: number): { lane: string } => ({ lane: `service:${serviceId}` })

export async function ensureZone(work: Work, row: DomainRow, ours: readonly string[]): Promise<void> {
  if (!(await zoneHolding(work, row.client_id, row.domain)))
    await createZone(work, row.client_id, row.domain, ours)
}

/** Sends the contacts as they are now. A domain that is new here is also locked, and its old auth code ends. */
export const pushHolder = defineJob({
  name: 'domains.push-holder',
  input: z.object({ id: z.int(), isNew: z.boolean() }),
  async run({ platform, transact }, { id, isNew }) {
    const row = await transact((work) => loadDomain(work, id))
    if (row.status !== 'active') return
    const registrar = registrarOf(platform)
    const changes: DomainChange[] = [{ holder: holderOf(row) }]
    if (isNew) changes.push({ authCode: newAuthCode() }, { isLocked: true })
    // One by one, so that a registry which refuses the contacts does not leave the domain open to its old code.
    for (const change of changes) {
      try {
        await registrar.change(row.domain, change)
        if (change.isLocked) await transact((work) => updateDomain(work, row, { is_locked: true }))
      } catch (error) {
        if (!(error instanceof Refusal)) throw error
        await transact((work) => updateDomain(work, row, { problem: error.message }))
      }
    }
  },
})

/** The registry has it for us. From now on its terms begin on its expiry's day. */
export async function takeOver(
  work: Work,
  row: DomainRow,
  { expiresOn, nameservers }: Registration,
): Promise<void> {
  await updateDomain(work, row, {
    status: 'active',
    expires_on: expiresOn,
    nameservers,
    sealed_auth_code: null,
  })
  let months = 0
  while (addMonths(expiresOn, -months) > dateOf(work.now)) months += 1
  await updateService(work, row.service_id, {
    start_date: addMonths(expiresOn, -months),
    period_start: addMonths(expiresOn, -row.term),
    next_bill_date: expiresOn,
  })
  await pushHolder.enqueue(work, { id: row.id, isNew: true }, laneOf(row.service_id))
  await tellHolder(work, row.id, row.type === 'register' ? 'registered' : 'arrived')
}
