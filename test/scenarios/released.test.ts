// What was written against a released version keeps working, and what it stored still opens.
import { readdirSync } from 'node:fs'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { sql } from 'kysely'
import { describe, expect, onTestFinished, test } from 'vitest'
import * as z from 'zod'
import { Closer } from '#app/closer.ts'
import { readConfig } from '#app/config.ts'
import { demoEmails, demoPassword } from '#app/demo/logins.ts'
import { openDemo } from '#app/demo/open-demo.ts'
import { readBackupFile } from '#app/operation/backup-format.ts'
import { restoreFromFile } from '#app/operation/upkeep.ts'
import { connectDatabase } from '#app/open-database.ts'
import { openSecrets } from '#app/secret-key.ts'
import { buildOpenApi } from '#platform/http/openapi.ts'
import { createLogger } from '#platform/log.ts'
import { sealedPattern } from '#platform/secrets.ts'
import { anyUser } from '#shared/access.ts'
import { breakingChanges } from '#test/support/breaking-changes.ts'
import { Caller, ok, through } from '#test/support/caller.ts'
import { emptyDatabase } from '#test/support/copy-template.ts'
import { temporaryFolder } from '#test/support/demo-process.ts'
import { publicSurface } from '../../scripts/public-surface.ts'
import { releasedFolder, releasedKey } from '../../scripts/released.ts'

describe.each(readdirSync(releasedFolder))('version %s', (version) => {
  test('no call, field, command, flag or setting has gone or narrowed', async () => {
    const file = await readFile(join(releasedFolder, version, 'surface.json.gz'))
    const { openapi, names } = JSON.parse(gunzipSync(file).toString())
    expect(breakingChanges(openapi, publicSurface.openapi)).toEqual([])
    expect(publicSurface.names).toEqual(expect.arrayContaining(names))
  })

  test('its database opens whole after the migrations since, and its customer reads an invoice', async () => {
    const [data, closer, restoring] = [await temporaryFolder(), new Closer(), new Closer()]
    closer.add(() => rm(data, { recursive: true, force: true }))
    onTestFinished(() => restoring.close().finally(() => closer.close()))
    const env = { DATABASE_URL: await emptyDatabase(), PORTHOLE_SECRET_KEY: releasedKey }
    const config = readConfig('demo', env, { data })
    const backup = join(releasedFolder, version, 'demo.backup')
    await restoreFromFile(config, restoring, backup)
    await restoring.close()

    const { db } = await connectDatabase(config, createLogger('silent'), restoring)
    const secrets = await openSecrets(config, db)
    // A migration that moves or rewrites a column needs a test of its own, and an exception here.
    for await (const part of readBackupFile(backup)) {
      if (part.is !== 'rows') continue
      const columns = sql.join(part.columns.map((column) => sql`${sql.ref(column)}::text`))
      const { rows } = await sql`select array[${columns}] as row from ${sql.table(part.table)}`.execute(db)
      const kept = new Set(rows.map(({ row }) => JSON.stringify(row)))
      expect(
        part.rows.filter((row) => !kept.has(JSON.stringify(row))),
        part.table,
      ).toEqual([])
      for (const [sealed] of part.rows.join().matchAll(new RegExp(sealedPattern, 'g'))) secrets.open(sealed)
    }
    await restoring.close()

    const demo = await openDemo(config, closer, { log: createLogger('silent') })
    await demo.worker.stop()
    const owner = new Caller(through(demo.server))
    await ok(owner.post('/user/login', { username: demoEmails.owner, password: demoPassword }))
    const [invoice] = await ok(owner.get('/api/v1/invoice?sortOrder=ASC'))
    expect((await owner.get(`/api/v1/invoice/${invoice.id}/pdf`)).text).toMatch(/^%PDF/)
  })
})

describe('the check for breaking changes', () => {
  const body = z.object({ name: z.string().max(10), kind: z.enum(['a', 'b']).optional() })
  const output = z.object({ id: z.int(), tags: z.array(z.object({ text: z.string() })) })
  const api = (changes = {}) =>
    buildOpenApi(
      [{ name: 'notes.add', method: 'POST', path: '/note', access: anyUser, body, output, ...changes }],
      '1',
    )

  test.each([
    ['POST /note is gone', { path: '/notes' }],
    ['POST /note no longer answers 200', { creates: true }],
    ['POST /note parameters.q is now required', { query: z.object({ q: z.string() }) }],
    ['POST /note body.kind is now required', { body: body.required() }],
    ['POST /note body.kind takes fewer values', { body: body.extend({ kind: z.enum(['a']).optional() }) }],
    ['POST /note body.name takes fewer values', { body: body.extend({ name: z.string().max(9) }) }],
    [
      'POST /note reply.data.id was integer and is null',
      { output: output.extend({ id: z.int().nullable() }) },
    ],
    ['POST /note reply.data.id is now optional', { output: output.partial({ id: true }) }],
    ['POST /note reply.data.tags[].text is gone', { output: output.extend({ tags: z.array(z.object({})) }) }],
  ])('finds that %s', (fault, changes) => {
    expect(breakingChanges(api(), api(changes))).toEqual([fault])
  })

  test('lets a call take more and tell more', () => {
    const wider = body.extend({ name: z.string().nullable(), more: z.int().optional() })
    expect(breakingChanges(api(), api({ body: wider, output: output.extend({ more: z.int() }) }))).toEqual([])
  })
})
