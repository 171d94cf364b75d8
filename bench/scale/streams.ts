import { once } from 'node:events'
import { connect, type Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { updateTask } from '#platform/tasks/task-row.ts'
import { systemWork } from '#platform/work.ts'
import { liveEventsPath } from '#shared/api/live.ts'
import { firstId } from './seed.ts'
import { megabytesOf, percentile, signIn, type Size } from './stage.ts'

const streams = 2000
/** Longer than a heartbeat, which checks every stream's login again. */
const seconds = 30

/** From before a task's change is committed until it is read off its customer's stream, with 20 changes a second. */
export async function measureStreams({ stage, api }: Size): Promise<void> {
  const transact = systemWork(stage.portal.platform, 'bench')
  const open: { id: number; socket: Socket }[] = []
  for (let id = firstId + 1; open.length < streams; id += 1) {
    const socket = connect(api.port, '127.0.0.1')
    socket.write(
      `GET ${liveEventsPath} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: ${await signIn(stage, id, id)}\r\n\r\n`,
    )
    await once(socket, 'data')
    open.push({ id, socket: socket.resume() })
  }

  async function timeChange({ id, socket }: (typeof open)[number]): Promise<number> {
    const now = new Date()
    const values = {
      client_id: id,
      action: 'bench',
      title: 'Bench',
      input: '{}',
      steps: '[]',
      created_at: now,
      updated_at: now,
    }
    const task = await transact(({ db }) =>
      db
        .insertInto('tasks')
        .values({ ...values, resource: 'services', status: 'succeeded' })
        .returningAll()
        .executeTakeFirstOrThrow(),
    )
    const heard = new Promise((resolve) =>
      socket.on('data', (text: Buffer) => text.includes(task.uuid) && resolve(null)),
    )
    const start = performance.now()
    await Promise.all([heard, transact((work) => updateTask(work, task, { title: 'Changed' }))])
    return performance.now() - start
  }
  const changes = []
  for (const stream of open.slice(0, seconds * 20)) {
    changes.push(timeChange(stream))
    await sleep(50)
  }
  const times = await Promise.all(changes)
  console.table({
    streams,
    'median ms': percentile(times, 0.5),
    'p99 ms': percentile(times, 0.99),
    'slowest ms': percentile(times, 1),
    'API process, MB': megabytesOf(api.child),
  })
  for (const { socket } of open) socket.destroy()
}
