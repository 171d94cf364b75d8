import { sql, type RawBuilder } from 'kysely'
import { asSystem, type Work } from '#platform/work.ts'
import { dateOf, type CalendarDate } from '#shared/calendar.ts'
import { allowedNow, monthStart } from './meters.ts'

/** A meter that adds its readings up, in the service's current month. Money is in minor units. */
export interface MeterMonth {
  start: CalendarDate
  used: number
  allowed: number
  unit_size: number
  unit_fee: number
  /** Begun units beyond the allowance, and what they cost. */
  units: number
  cost: number
  currency: string
}

/** The package's meters that a service has not got, since they are newer than its purchase. */
const newerMeters = (serviceId: number): RawBuilder<unknown> => sql`
  select client_id, services.id as service_id, metric, name, unit, aggregation, included, unit_size, unit_fee
  from services join package_meters using (package_id, currency) where services.id = ${serviceId}
    and metric not in (select metric from service_meters where service_id = ${serviceId})`

/** Gives a service such meters, at today's prices. Call it as its customer turns on what they measure. */
export function adoptMeters(request: Work, serviceId: number, metrics: string[]): Promise<void> {
  return asSystem(request, async ({ db }) => {
    await sql`insert into service_meters select * from (${newerMeters(serviceId)}) newer
      where metric = any(${metrics}) on conflict do nothing`.execute(db)
  })
}

/** Undefined where neither the service nor its package has the meter. */
export function readMeter(request: Work, serviceId: number, metric: string): Promise<MeterMonth | undefined> {
  return asSystem(request, async ({ db, now }) => {
    const { rows } = await sql<Pick<MeterMonth, 'allowed' | 'unit_size' | 'unit_fee' | 'currency' | 'start'>>`
      select ${allowedNow} as allowed, unit_size, unit_fee, currency, start_date as start
      from (select * from service_meters where service_id = ${serviceId} union all ${newerMeters(serviceId)}) meter
      join services on services.id = service_id where metric = ${metric}`.execute(db)
    const [meter] = rows
    if (!meter) return undefined
    const start = monthStart(meter.start, dateOf(now))
    const { used } = await db
      .selectFrom('usage_records')
      .select(sql<number>`coalesce(sum(quantity), 0)`.as('used'))
      .where((row) => row.and({ service_id: serviceId, metric, period_start: start }))
      .executeTakeFirstOrThrow()
    const units = Math.ceil(Math.max(used - meter.allowed, 0) / meter.unit_size)
    return { ...meter, start, used, units, cost: units * meter.unit_fee }
  })
}
