import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { rm, writeFile } from 'node:fs/promises'
import { delimiter, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { AwsClient } from 'aws4fetch'
import { temporaryFolder } from './demo-process.ts'
import { freePort } from './free-port.ts'

export const hasSeaweed = (process.env.PATH ?? '')
  .split(delimiter)
  .some((bin) => existsSync(join(bin, 'weed')))

/** SeaweedFS on loopback, with one empty bucket. */
export async function startS3() {
  const folder = await temporaryFolder()
  const credentials = { accessKeyId: 'test-access', secretAccessKey: 'test-secret' }
  const keys = [{ accessKey: credentials.accessKeyId, secretKey: credentials.secretAccessKey }]
  const config = join(folder, 's3.json')
  await writeFile(
    config,
    JSON.stringify({
      identities: [{ name: 'test', credentials: keys, actions: ['Admin', 'Read', 'Write', 'List'] }],
    }),
  )
  const port = await freePort()
  const ports = [`-s3.port=${port}`, '-s3.port.iceberg=0', '-master.telemetry=false']
  for (const name of [
    'master.port',
    'volume.port',
    'filer.port',
    ...['master', 'volume', 'filer', 's3'].map((part) => `${part}.port.grpc`),
  ])
    ports.push(`-${name}=${await freePort()}`)
  const flags = [
    '-ip=127.0.0.1',
    '-ip.bind=127.0.0.1',
    `-dir=${folder}`,
    '-master.volumeSizeLimitMB=64',
    '-volume.max=30',
    '-s3',
    `-s3.config=${config}`,
  ]
  const server = spawn('weed', ['server', ...flags, ...ports], { cwd: folder, stdio: 'ignore' })
  const exited = once(server, 'exit')
  async function stop() {
    server.kill('SIGKILL')
    await exited
    await rm(folder, { recursive: true, force: true })
  }

  const settings = {
    ...credentials,
    bucket: 'portal',
    region: 'us-east-1',
    endpoint: `http://127.0.0.1:${port}`,
  }
  const client = new AwsClient({ ...credentials, service: 's3', region: settings.region, retries: 0 })
  const put = (path: string, body?: string) =>
    client.fetch(`${settings.endpoint}/${settings.bucket}${path}`, { method: 'PUT', body }).then(
      (reply) => reply.ok,
      () => false,
    )
  const isReady = () => put('').then(() => put('/other', 'Not a file of the portal'))
  for (const deadline = Date.now() + 90_000; !(await isReady()); await sleep(300)) {
    if (server.exitCode === null && Date.now() < deadline) continue
    await stop()
    throw new Error('SeaweedFS did not start')
  }
  return { settings, stop }
}
