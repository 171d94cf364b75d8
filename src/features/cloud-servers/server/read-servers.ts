import { sql } from 'kysely'
import { findDatashare } from '#features/datashares/server/index.ts'
import { connectToHypervisor, presentImage } from '#features/hypervisors/server/index.ts'
import type { Service } from '#features/services/contract.ts'
import { readService } from '#features/services/server/index.ts'
import type { BeforeTransaction } from '#platform/http/route.ts'
import type { MachinePower } from '#platform/ports/hypervisor.ts'
import { findBusyTask, presentTask } from '#platform/tasks/task-row.ts'
import type { Work } from '#platform/work.ts'
import { dateOf, monthsAfter } from '#shared/calendar.ts'
import { toDecimal } from '#shared/money.ts'
import type { Server, ServerDetail } from '../contract.ts'
import { loadServer } from './server-row.ts'

/** What each host said of its machines just now. A host that did not answer is missing. */
export type Powers = ReadonlyMap<number, MachinePower[]>

/** A page waits this long for a host. */
const patienceMs = 4000

/** Asks the hosts of these services, all at once. Services that are no cloud servers are passed over. */
export async function readPowers(call: BeforeTransaction, serviceIds: readonly number[]): Promise<Powers> {
  const hosts = await call.transact(({ db }) =>
    db
      .selectFrom('cloud_servers')
      .select('hypervisor_id')
      .distinct()
      .where(sql<boolean>`service_id = any(${serviceIds})`)
      .where('removed_at', 'is', null)
      .execute(),
  )
  const powers = new Map<number, MachinePower[]>()
  await Promise.all(
    hosts.map(async ({ hypervisor_id: id }) => {
      try {
        powers.set(
          id,
          await (await connectToHypervisor(call, id)).listMachines(AbortSignal.timeout(patienceMs)),
        )
      } catch (error) {
        call.platform.log.warn({ err: error, hypervisor: id }, 'A host did not say which servers run')
      }
    }),
  )
  return powers
}

export async function presentServer(work: Work, service: Service, powers: Powers): Promise<Server> {
  const row = await loadServer(work, service.id)
  const task = await findBusyTask(work, service.id)
  const { hostname, networking, cpu, ram, addresses, mac, hypervisor } = row
  const machines = powers.get(row.hypervisor_id)
  const isActive = service.status === 'active'
  return {
    ...service,
    ...{ hostname, networking, cpu, ram, addresses, mac },
    power_status: machines?.find(({ id }) => id === service.id)?.power ?? 'unknown',
    is_host_reachable: machines !== undefined,
    disk_space: row.disk,
    os: presentImage(row.image),
    host: hypervisor.name,
    is_sandbox: hypervisor.driver === 'sandbox',
    has_console: isActive,
    has_console_log: hypervisor.has_console_log,
    can_change_root_password: isActive,
    task: task ? presentTask(task) : null,
  }
}

/** Megabytes that a server has sent since the start of a day. */
export async function sentSince({ db }: Work, id: number, day: string): Promise<number> {
  const { megabytes } = await db
    .selectFrom('server_samples')
    .select(sql<number>`(coalesce(sum(sent), 0) / 1048576)::bigint`.as('megabytes'))
    .where('service_id', '=', id)
    .where('taken_at', '>=', new Date(day))
    .executeTakeFirstOrThrow()
  return megabytes
}

async function readBandwidth(work: Work, service: Service): Promise<ServerDetail['bandwidth']> {
  const today = dateOf(work.now)
  const inThisMonth = monthsAfter(service.start_date, today, 0)
  const since = inThisMonth <= today ? inThisMonth : monthsAfter(service.start_date, today, -1)
  const meter = await work.db
    .selectFrom('service_meters')
    .selectAll()
    .where((row) => row.and({ service_id: service.id, metric: 'bandwidth' }))
    .executeTakeFirst()
  return {
    since,
    used: await sentSince(work, service.id, since),
    allowance: service.limits.bandwidth + (meter?.included ?? 0),
    overage_fee: meter ? toDecimal(meter.unit_fee, service.billing_term.currency) : null,
    profile: meter ?? null,
  }
}

/** Undefined for a service that is no cloud server. */
export async function findServer(work: Work, id: number, powers: Powers): Promise<ServerDetail | undefined> {
  const row = await work.db
    .selectFrom('cloud_servers')
    .select('datashare_id')
    .where('service_id', '=', id)
    .executeTakeFirst()
  if (!row) return undefined
  const service = await readService(work, id)
  return {
    ...(await presentServer(work, service, powers)),
    datashare: await findDatashare(work, row.datashare_id),
    bandwidth: await readBandwidth(work, service),
  }
}
