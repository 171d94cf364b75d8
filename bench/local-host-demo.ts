// Calls to a running demo with a local host, named by the arguments URL and DIR, and its processes' peak memory.
import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import * as z from 'zod'

export const [url = '', dataDir = ''] = process.argv.slice(2)
export const megabyte = 1024 * 1024
let authorization = ''

export async function request(path: string, body?: object): Promise<Response> {
  const isFile = body instanceof Readable
  const headers = { authorization, 'content-type': isFile ? 'application/octet-stream' : 'application/json' }
  // With redirects allowed, fetch keeps the whole body to send it again.
  const streaming = isFile ? { body, duplex: 'half', redirect: 'error' } : {}
  const options: RequestInit = {
    method: body ? 'POST' : 'GET',
    headers,
    body: isFile ? undefined : JSON.stringify(body),
  }
  Object.assign(options, streaming)
  const reply = await fetch(url + path, options)
  if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`)
  authorization = reply.headers.get('authorization') ?? authorization
  return reply
}

export async function read<Data>(schema: z.ZodType<Data>, path: string, body?: object): Promise<Data> {
  return z.object({ data: schema }).parse(await (await request(path, body)).json()).data
}

export const started = z.object({ id: z.int(), task: z.object({ uuid: z.string() }) })

export async function finish({ task }: z.infer<typeof started>): Promise<void> {
  for (; ; await sleep(500)) {
    const { status } = await read(z.object({ status: z.string() }), `/api/v1/task/${task.uuid}`)
    if (status === 'succeeded') return
    if (status === 'failed') throw new Error(`Task ${task.uuid} failed`)
  }
}

async function statusOf(pid: number, field: string): Promise<number> {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(await readFile(`/proc/${pid}/status`, 'utf8'))?.[1])
}

const agent = Number(await readFile(join(dataDir, 'local-host/agent.pid'), 'utf8'))
const pids = [await statusOf(agent, 'PPid'), agent]

export async function measure(name: string, work: () => Promise<unknown>): Promise<void> {
  // 5 resets the kernel's record of the peak.
  for (const pid of pids) await writeFile(`/proc/${pid}/clear_refs`, '5')
  const start = performance.now()
  await work()
  const [portalPeak, agentPeak] = await Promise.all(
    pids.map(async (pid) => Math.round((await statusOf(pid, 'VmHWM')) / 1024)),
  )
  console.log(
    `${name}: ${((performance.now() - start) / 1000).toFixed(1)} s, portal ${portalPeak} MB, agent ${agentPeak} MB`,
  )
}
