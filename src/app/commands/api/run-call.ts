import { createWriteStream, openAsBlob } from 'node:fs'
import { access } from 'node:fs/promises'
import { basename } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import * as z from 'zod'
import { callSchema, getCall, listCalls, type CallDescription } from '#features/api-reference/contract.ts'
import { StartupError } from '#platform/startup-error.ts'
import { argumentName } from '#shared/api/command.ts'
import { fillPath } from '#shared/api/endpoint.ts'
import { taskSchema, type Task } from '#shared/api/live.ts'
import { connect, dataOf, type Ask } from './connection.ts'
import { aligned, forPeople, printable } from './print.ts'
import { readFields, type Input } from './read-fields.ts'

export interface ApiFlags {
  url?: string
  json?: boolean
  describe?: boolean
  all?: boolean
  wait: boolean
  file?: string
  idempotencyKey?: string
}

const print = (text: string): void => void process.stdout.write(`${text}\n`)
/** Kept off standard output, which a script may be reading. */
const remark = (text: string): void => void process.stderr.write(`${printable(text)}\n`)
const totalOf = (reply: Response): number => Number(reply.headers.get('content-range')?.split('/')[1] ?? 0)

async function send(
  ask: Ask,
  call: CallDescription,
  input: Input,
  { file, idempotencyKey }: ApiFlags,
): Promise<Response> {
  const query = new URLSearchParams(
    Object.entries(input.query).map(([name, value]) => [
      name,
      typeof value === 'string' ? value : JSON.stringify(value),
    ]),
  )
  const headers: Record<string, string> = idempotencyKey ? { 'idempotency-key': idempotencyKey } : {}
  let body: string | Blob | undefined
  if (call.traits.includes('upload')) {
    if (!file) throw new StartupError(`${call.name} needs --file.`)
    await access(file)
    query.set('filename', basename(file))
    body = await openAsBlob(file, { type: 'application/octet-stream' })
  } else if (call.body || call.action) {
    headers['content-type'] = 'application/json'
    body = JSON.stringify({ ...input.body, _action: call.action ?? undefined })
  }
  return ask(`${fillPath(call.path, input.params)}?${query.toString()}`, {
    method: call.method,
    headers,
    body,
  })
}

async function everyPage(ask: Ask, call: CallDescription, input: Input, flags: ApiFlags): Promise<unknown[]> {
  const all: unknown[] = []
  for (let page = 1; ; page += 1) {
    const reply = await send(ask, call, { ...input, query: { ...input.query, page, pageSize: 250 } }, flags)
    const items = await dataOf(reply, z.array(z.unknown()))
    all.push(...items)
    if (items.length === 0 || all.length >= totalOf(reply)) return all
  }
}

/** Tells of each step as it begins, and answers with the task once it has ended. */
async function follow(ask: Ask, path: string): Promise<Task> {
  for (let told = 0; ; await sleep(500)) {
    const task = await dataOf(await ask(path), taskSchema)
    const begun = task.steps.filter(({ status }) => status !== 'pending')
    for (const { title } of begun.slice(told)) remark(`${title}…`)
    told = begun.length
    if (task.status === 'succeeded' || task.status === 'failed') return task
  }
}

function describe({ name, summary, access, params, query, body }: CallDescription): string {
  const fields = [...params, ...query, ...(body ?? [])]
  const rows = fields.map((field) => [
    `  ${argumentName(field.name)}`,
    field.required ? 'required' : '',
    field.type.slice(0, 100),
  ])
  return `${name}: ${summary}\nNeeds: ${access}\n${aligned(rows)}`
}

/** Without a whole name, it lists the calls whose names hold what was given. */
export async function runCall(name: string | undefined, words: string[], flags: ApiFlags): Promise<void> {
  const ask = connect(flags.url ?? process.env.PORTHOLE_URL, process.env.PORTHOLE_TOKEN?.trim())
  const json = (data: unknown): string => JSON.stringify(data, null, 2)
  if (!name?.includes('.')) {
    const calls = (await dataOf(await ask(listCalls.path), listCalls.output)).filter((one) =>
      one.name.includes(name ?? ''),
    )
    if (calls.length === 0) throw new StartupError('No call has such a name. `porthole api` lists them all.')
    return print(flags.json ? json(calls) : aligned(calls.map((one) => [one.name, one.summary])))
  }
  const call = await dataOf(await ask(fillPath(getCall.path, { name })), callSchema)
  if (flags.describe) return print(flags.json ? json(call) : describe(call))

  const input = readFields(call, words)
  const show = (data: unknown): void => print(flags.json ? json(data) : forPeople(data))
  if (flags.all && call.traits.includes('list')) return show(await everyPage(ask, call, input, flags))
  const reply = await send(ask, call, input, flags)
  if (call.traits.includes('download'))
    return pipeline(
      reply.body ?? [],
      flags.file ? createWriteStream(flags.file, { mode: 0o600 }) : process.stdout,
    )

  const data = await dataOf(reply, z.unknown())
  const taskPath = reply.headers.get('location')
  const task = flags.wait && taskPath?.startsWith('/') ? await follow(ask, taskPath) : undefined
  show(
    task && data instanceof Object
      ? { ...data, task: flags.json ? task : { uuid: task.uuid, status: task.status } }
      : data,
  )
  if (Array.isArray(data) && data.length < totalOf(reply))
    remark(`${data.length} of ${totalOf(reply)}. Use page=2 or --all for more.`)
  if (task?.status === 'failed')
    throw new StartupError(printable(`${task.title} failed: ${task.error?.message ?? ''}`))
}
