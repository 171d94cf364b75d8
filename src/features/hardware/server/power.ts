import * as z from 'zod'
import { lockService } from '#features/services/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import { defineJob } from '#platform/jobs/job.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import { findBusyTask, presentTask } from '#platform/tasks/task-row.ts'
import { defineTask } from '#platform/tasks/task.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { conflict, notFound } from '#shared/api/errors.ts'
import type { rebootAllocation } from '../contract.ts'
import { findAllocations, reachController } from './allocations.ts'
import { t } from './messages.ts'

export const unitLane = (id: number): string => `unit:${id}`

export const rebootTask = defineTask({
  action: 'hardware.reboot',
  resource: 'services',
  input: z.object({ allocationId: z.int(), change: z.enum(['cycle', 'reset']) }),
  steps: [
    {
      name: 'power',
      title: t('powerStep'),
      deadlineSeconds: 70,
      // A reboot that comes minutes late would be a surprise.
      attempts: 2,
      async run({ platform, transact, signal }, { allocationId, change }) {
        const [row] = await transact((work) => findAllocations(work, 'id', allocationId))
        const reached = row?.status === 'active' && reachController(platform, row)
        if (!reached) throw new Refusal('not_rebootable', 'This machine can no longer be rebooted from here.')
        await reached.ipmi.changeChassisPower(reached.controller, change, signal)
      },
    },
  ],
})

export async function startReboot({
  work,
  params,
  body,
  note,
}: Call<typeof rebootAllocation>): Promise<Output<typeof rebootAllocation>> {
  const [row] = await findAllocations(work, 'id', params.id)
  if (!row) throw notFound('allocation')
  const { id: serviceId, status } = await lockService(work, row.service_id)
  if (status !== 'active') throw conflict('service_not_active', `This service is ${status}.`)
  if (!row.sealed_controller)
    throw conflict('not_rebootable', 'This machine has no controller that the portal can reach. Ask support.')
  const busy = await findBusyTask(work, serviceId)
  if (busy) throw conflict('server_busy', `Wait until “${busy.title}” has ended.`)
  note(body)
  const task = await rebootTask.start(work, {
    clientId: row.client_id,
    title: t(body.cycle_power ? 'cycleTitle' : 'resetTitle', { hostname: row.hostname }),
    input: { allocationId: row.id, change: body.cycle_power ? 'cycle' : 'reset' },
    lane: unitLane(row.unit_id),
    serviceId,
  })
  return { task: presentTask(task) }
}

/** Turns a machine on if an active service has it, and off if it is suspended or waits to be wiped. */
export const followUnitJob = defineJob({
  name: 'hardware.follow-unit',
  input: z.object({ unitId: z.int() }),
  async run({ platform, transact, signal }, { unitId }) {
    const unit = await transact(({ db }) =>
      db
        .selectFrom('inventory_units as unit')
        .leftJoin('ipmi_agents as agent', 'agent.location_id', 'unit.location_id')
        .leftJoin('allocations', 'unit_id', 'unit.id')
        .leftJoin('services', 'services.id', 'service_id')
        .select(['sealed_controller', 'sealed_address', 'unit.status', 'services.status as service'])
        .where('unit.id', '=', unitId)
        .executeTakeFirstOrThrow(),
    )
    const isWantedOff = unit.status === 'to_wipe' || unit.service === 'suspended'
    const reached = reachController(platform, unit)
    if (!isWantedOff && unit.service !== 'active') return
    await reached?.ipmi
      .changeChassisPower(reached.controller, isWantedOff ? 'soft' : 'on', signal)
      .catch((cause: unknown) => {
        // Nobody waits for this, so even a controller that refuses is asked again.
        throw new Error('A controller did not change its power', { cause })
      })
  },
})
