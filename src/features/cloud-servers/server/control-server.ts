import { chooseImage, loadHost } from '#features/hypervisors/server/index.ts'
import { changeService } from '#features/renewals/server/index.ts'
import { lockService, readService } from '#features/services/server/index.ts'
import {
  route,
  type BeforeTransaction,
  type Call,
  type InTransaction,
  type Route,
} from '#platform/http/route.ts'
import { findBusyTask, presentTask } from '#platform/tasks/task-row.ts'
import { asSystem, type Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { conflict, invalid, notFound } from '#shared/api/errors.ts'
import type { Task } from '#shared/api/live.ts'
import * as calls from '../contract.ts'
import { obstacleTo, type ServerAction } from '../rules.ts'
import { issueTicket } from './console.ts'
import { presentServer, readPowers, type Powers } from './read-servers.ts'
import { chooseKeys, replacePassword } from './root-login.ts'
import { loadServer, updateServer } from './server-row.ts'
import { startServerTask } from './tasks.ts'

interface OfServer {
  params: { id: number }
}

/** Reads the power from the host, locks the service, and goes on only if the server's state allows the action. */
function allowing<Request extends OfServer & InTransaction, Result>(
  action: ServerAction,
  act: (work: Work, serviceId: number, call: Request) => Promise<Result>,
): {
  prepare: (call: OfServer & BeforeTransaction) => Promise<Powers>
  handle: (call: Request, powers: Powers) => Promise<Result>
} {
  return {
    prepare: (call) => readPowers(call, [call.params.id]),
    handle: (call, powers) =>
      asSystem(call.work, async (work) => {
        const { id } = await lockService(work, call.params.id)
        const obstacle = obstacleTo(action, await presentServer(work, await readService(work, id), powers))
        if (obstacle) throw conflict(obstacle.code, obstacle.reason)
        return act(work, id, call)
      }),
  }
}

async function requireSnapshot({ db }: Work, service_id: number, id: number): Promise<{ is_ready: boolean }> {
  const found = db.selectFrom('server_snapshots').select('is_ready')
  const snapshot = await found.where((row) => row.and({ id, service_id })).executeTakeFirst()
  if (!snapshot) throw notFound('snapshot')
  return snapshot
}

async function plug(work: Work, serviceId: number, networking: boolean): Promise<{ task: Task }> {
  await updateServer(work, serviceId, { networking })
  return startServerTask(work, networking ? 'connect' : 'disconnect', { serviceId })
}

async function resize(
  work: Work,
  serviceId: number,
  { body: { package_id, expected_total }, note }: Call<typeof calls.resizeServer>,
): Promise<Output<typeof calls.resizeServer>> {
  const invoice_id = await changeService(work, serviceId, { package_id }, expected_total)
  note({ package_id, invoice_id })
  const task = await findBusyTask(work, serviceId)
  return { invoice_id, task: task ? presentTask(task) : null }
}

const resizing = allowing('change', resize)

export const controlRoutes: Route[] = [
  route(
    calls.startServer,
    allowing('start', (work, serviceId) => startServerTask(work, 'start', { serviceId })),
  ),
  route(
    calls.stopServer,
    allowing('stop', (work, serviceId, { body, note }: Call<typeof calls.stopServer>) => {
      note(body)
      return startServerTask(work, 'stop', { serviceId, ...body })
    }),
  ),
  route(
    calls.rebootServer,
    allowing('reboot', (work, serviceId, { body, note }: Call<typeof calls.rebootServer>) => {
      note(body)
      return startServerTask(work, 'reboot', { serviceId, ...body })
    }),
  ),
  route(
    calls.enableNetworking,
    allowing('connect', (work, id) => plug(work, id, true)),
  ),
  route(
    calls.disableNetworking,
    allowing('disconnect', (work, id) => plug(work, id, false)),
  ),
  route(calls.openConsole, allowing('console', issueTicket)),
  route(calls.resizeServer, {
    prepare: resizing.prepare,
    async handle(call, powers) {
      const { work, params } = call
      const server = work.db
        .selectFrom('cloud_servers')
        .select('service_id')
        .where('service_id', '=', params.id)
      return (await server.executeTakeFirst()) ? resizing.handle(call, powers) : resize(work, params.id, call)
    },
  }),
  route(
    calls.resetRootPassword,
    allowing('change', async (work, serviceId) => {
      await replacePassword(work, serviceId, true)
      return startServerTask(work, 'password', { serviceId })
    }),
  ),
  route(
    calls.rebuildServer,
    allowing('change', async (work, serviceId, { body, note }: Call<typeof calls.rebuildServer>) => {
      const server = await loadServer(work, serviceId)
      const image = await chooseImage(work, body.os_id, server.disk)
      if (!(await loadHost(work, server.hypervisor_id)).images.includes(image.file))
        throw invalid({ os_id: `This server’s host does not have ${image.identity}` })
      const ssh_keys = await chooseKeys(work, server.client_id, body)
      await updateServer(work, serviceId, { image_id: image.id, ssh_keys })
      await replacePassword(work, serviceId, body.use_password)
      note(body)
      return startServerTask(work, 'rebuild', { serviceId })
    }),
  ),
  route(
    calls.takeSnapshot,
    allowing('change', async (work, serviceId, { body, actor }: Call<typeof calls.takeSnapshot>) => {
      const kept = await work.db
        .selectFrom('server_snapshots')
        .select('id')
        .where('service_id', '=', serviceId)
        .execute()
      if (kept.length >= calls.snapshotsPerServer)
        throw conflict(
          'too_many_snapshots',
          `A server keeps ${calls.snapshotsPerServer} snapshots. Delete one first.`,
        )
      const snapshot = await work.db
        .insertInto('server_snapshots')
        .values({ ...body, client_id: actor.clientId, service_id: serviceId, created_at: work.now })
        .returningAll()
        .executeTakeFirstOrThrow()
      const started = await startServerTask(work, 'snapshot', { serviceId, snapshotId: snapshot.id })
      return { ...snapshot, ...started, created_at: work.now.toISOString() }
    }),
  ),
  route(
    calls.restoreSnapshot,
    allowing(
      'change',
      async (work, serviceId, { params: { snapshotId } }: Call<typeof calls.restoreSnapshot>) => {
        if (!(await requireSnapshot(work, serviceId, snapshotId)).is_ready)
          throw conflict('snapshot_failed', 'This snapshot was never finished.')
        // The disk is about to be replaced, so there is nothing to shut down gently for.
        return startServerTask(work, 'restore', { serviceId, snapshotId, force: true })
      },
    ),
  ),
  route(
    calls.deleteSnapshot,
    allowing(
      'change',
      async (work, serviceId, { params: { snapshotId } }: Call<typeof calls.deleteSnapshot>) => {
        await requireSnapshot(work, serviceId, snapshotId)
        return startServerTask(work, 'forget', { serviceId, snapshotId })
      },
    ),
  ),
]
