// Time and peak memory of importing a cPanel archive of 1 GB: 20,000 files, one of 500 MB, and 10,000 messages.
// Run it as bench/site-streams.ts is run:
//   npx tsx bench/cpanel-archive.ts URL DIR
import { randomBytes } from 'node:crypto'
import { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { createGzip } from 'node:zlib'
import * as z from 'zod'
import { runSchema } from '#features/imports/contract.ts'
import type { Entry } from '#features/imports/server/cpanel/read-archive.ts'
import { writeTar } from '#features/imports/server/cpanel/write-tar.ts'
import { finish, measure, megabyte, read, request, started } from './local-host-demo.ts'

function file(path: string, chunks: Buffer[]): Entry {
  const size = chunks.reduce((total, { length }) => total + length, 0)
  return {
    path: `cpmove-bench/${path}`,
    type: 'file',
    size,
    mode: 0o644,
    mtime: new Date(),
    target: '',
    content: chunks,
  }
}

function* account(): Iterable<Entry> {
  // Far longer than gzip looks back, so it does not compress.
  const noise = randomBytes(megabyte)
  const piece = (index: number): Buffer => noise.subarray((index % 60) * 17_000).subarray(0, 17_000)
  yield file('cp/bench', [Buffer.from('DNS=bench.example\n')])
  yield file('homedir/etc/bench.example/passwd', [Buffer.from('ann:x\n')])
  yield file('homedir/public_html/film.bin', new Array<Buffer>(500).fill(noise))
  for (let index = 0; index < 20_000; index++)
    yield file(`homedir/public_html/${index % 100}/${index}.php`, [piece(index)])
  for (let index = 0; index < 10_000; index++)
    yield file(`homedir/mail/bench.example/ann/cur/${index}.old:2,S`, [piece(index)])
}

await request('/user/login', { username: 'owner@demo.example', password: 'porthole-demo' })
const { service_id } = await read(z.object({ service_id: z.int() }), '/api/v1/site/1')
const site = await read(started, '/cloud-account', { service_id })
await finish(site)
await request('/user/login', { username: 'staff@demo.example', password: 'porthole-demo' })

let archive_id = 0
await measure('At rest', () => sleep(100))
await measure('Make and upload the archive', async () => {
  const archive = writeTar(Readable.from(account())).pipe(createGzip({ level: 0, chunkSize: 2 ** 16 }))
  archive_id = (
    await read(
      z.object({ id: z.int() }),
      '/api/v1/staff/cpanel/archive?filename=cpmove-bench.tar.gz',
      archive,
    )
  ).id
})
await measure('Import it', async () => {
  let run = await read(runSchema, '/api/v1/staff/cpanel/import', {
    archive_id,
    site_id: site.id,
    dry_run: false,
  })
  for (; !run.finished_at; await sleep(500)) run = await read(runSchema, `/api/v1/staff/import/${run.id}`)
  console.log(run.error ?? run.report?.checks)
})
