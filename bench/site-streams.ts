// Peak memory of the portal and of its agent while a large site is backed up and downloaded, and its log searched.
// Run as root against a fresh demo on a PostgreSQL server, whose embedded database would count as the portal's:
//   DATABASE_URL=… npm start -- --local-host --data DIR
//   npx tsx bench/site-streams.ts URL DIR
import { randomBytes } from 'node:crypto'
import { appendFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod'
import { dataDir, finish, measure, megabyte, read, request, started } from './local-host-demo.ts'

await request('/user/login', { username: 'owner@demo.example', password: 'porthole-demo' })
const { service_id } = await read(z.object({ service_id: z.int() }), '/api/v1/site/1')
const site = await read(started.extend({ unix_user: z.string() }), '/cloud-account', { service_id })
await finish(site)
const host = join(dataDir, 'local-host/host')
const line = `127.0.0.1 - - [${new Date().toISOString()}] "GET /a/page/of/the/shop HTTP/1.1" 200 5120 "-" "Mozilla/5.0" 0.042\n`
const lines = line.repeat(Math.floor((16 * megabyte) / line.length))
// Random bytes neither compress nor repeat.
for (let part = 0; part < 128; part++)
  await writeFile(join(host, 'sites', site.unix_user, 'public', `${part}.bin`), randomBytes(16 * megabyte))
for (let part = 0; part < 63; part++)
  await appendFile(join(host, 'logs', site.unix_user, 'access.log'), lines)

await measure('Search a 1 GB log to its start', () => request(`/api/v1/site/${site.id}/log?search=absent`))
let backupId = 0
await measure('Back up and verify 2 GB', async () => {
  const backup = await read(started, `/cloud-account/${site.id}/backup`, {})
  backupId = backup.id
  await finish(backup)
})
await measure('Download it', async () =>
  (await request(`/api/v1/site/${site.id}/backup/${backupId}/download`)).body?.pipeTo(new WritableStream()),
)
