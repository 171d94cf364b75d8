import { applySiteJob, siteLane } from '#features/sites/server/index.ts'
import { readMeter, type MeterMonth } from '#features/usage/server/index.ts'
import { asSystem, type Work } from '#platform/work.ts'

/** It counts the minutes in which a site had extra workers. */
export const metric = 'autoscale'

export interface Budget extends MeterMonth {
  cap: number | null
  /** What can still be billed this month. */
  minutesLeft: number
}

export function readBudget(request: Work, serviceId: number): Promise<Budget | undefined> {
  return asSystem(request, async (work) => {
    const month = await readMeter(work, serviceId, metric)
    if (!month) return undefined
    const row = await work.db
      .selectFrom('autoscale_caps')
      .select('amount')
      .where('service_id', '=', serviceId)
      .executeTakeFirst()
    const units = row && month.unit_fee > 0 ? Math.floor(row.amount / month.unit_fee) : Infinity
    return {
      ...month,
      cap: row?.amount ?? null,
      minutesLeft: month.allowed + units * month.unit_size - month.used,
    }
  })
}

/** Stops or lets go the autoscaling of a plan's sites, as its budget stands. Answers with those that it stopped. */
export function followBudget(request: Work, serviceId: number): Promise<number[]> {
  return asSystem(request, async (work) => {
    const is_autoscale_capped = ((await readBudget(work, serviceId))?.minutesLeft ?? 0) <= 0
    const changed = await work.db
      .updateTable('sites')
      .set({ is_autoscale_capped })
      .where((site) => site.and({ service_id: serviceId, autoscales: true, removed_at: null }))
      .where('is_autoscale_capped', '<>', is_autoscale_capped)
      .returning('id')
      .execute()
    for (const { id } of changed) await applySiteJob.enqueue(work, { siteId: id }, { lane: siteLane(id) })
    return is_autoscale_capped ? changed.map(({ id }) => id) : []
  })
}
