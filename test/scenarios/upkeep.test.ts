import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { sql } from 'kysely'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { Closer } from '#app/closer.ts'
import { readConfig, type Config } from '#app/config.ts'
import { openFiles } from '#app/files-config.ts'
import { connectDatabase } from '#app/open-database.ts'
import { backUpToFile, moveToServer, restoreFromFile, rotateKey } from '#app/operation/upkeep.ts'
import { keyFile, nextKeyFile, openSecrets } from '#app/secret-key.ts'
import { describeTables } from '#platform/db/catalog.ts'
import type { Db } from '#platform/db/tables.ts'
import { createLogger } from '#platform/log.ts'
import { sealedPattern } from '#platform/secrets.ts'
import { copyTemplate, emptyDatabase } from '#test/support/copy-template.ts'
import { temporaryFolder } from '#test/support/demo-process.ts'
import { isThorough } from '#test/support/thorough.ts'

let folder: string
let original: Config
let backup: string

async function closing<Result>(action: (closer: Closer) => Promise<Result>) {
  const closer = new Closer()
  return action(closer).finally(() => closer.close())
}
const onDatabase = <Result>(config: Config, action: (db: Db) => Promise<Result>) =>
  closing(async (closer) => action((await connectDatabase(config, createLogger('silent'), closer)).db))

/** A new data folder with the original's key and, beside a PostgreSQL server, an empty database there. */
async function emptyPlace() {
  const data = await mkdtemp(join(folder, 'empty-'))
  await cp(keyFile(original.dataDir), keyFile(data))
  return readConfig('production', { DATABASE_URL: await emptyDatabase() }, { data })
}

/** Every row, every rule and the next invoice's id. With `open`, secrets are in the clear. */
const contents = (config: Config, open = false) =>
  onDatabase(config, async (db) => {
    const secrets = await openSecrets(config, db)
    const reveal = (row: string) =>
      row.replace(new RegExp(sealedPattern, 'g'), (sealed) => reveal(secrets.open(sealed)))
    const read = async (query: string) =>
      (await sql.raw<{ row: string }>(query).execute(db)).rows
        .map(({ row }) => (open ? reveal(row) : row))
        .sort()
    const all: Record<string, string[]> = {
      lasting: [secrets.deriveLastingKey('credit codes').toString('hex')],
      counter: await read(`select last_value::text as row from invoices_id_seq`),
      references: await read(
        `select conname::text as row from pg_constraint where contype = 'f' and connamespace = 'public'::regnamespace`,
      ),
      triggers: await read(`select tgname || tgenabled::text as row from pg_trigger where not tgisinternal`),
    }
    for (const { name } of await describeTables(db))
      all[name] = await read(`select t::text as row from ${name} t where t::text !~ 'upkeep\\.|key-check'`)
    return all
  })

beforeAll(async () => {
  folder = await temporaryFolder()
  const data = join(folder, 'original')
  original = readConfig('production', { DATABASE_URL: await copyTemplate(data) }, { data })
  await (await openFiles(original)).write('upload-one', Readable.from([Buffer.from('ż'.repeat(100_000))]))
  backup = join(folder, 'backup.gz')
  await closing((closer) => backUpToFile(original, closer, backup))
})
afterAll(() => rm(folder, { recursive: true, force: true }))

test(
  'a backup gives the same rows, files and secrets, also in an embedded database that then moves to a server',
  { timeout: 240_000 },
  async () => {
    const place = await emptyPlace()
    const first = isThorough ? { ...place, databaseUrl: undefined } : place
    const expected = await contents(original, true)
    expect([expected.invoices.length, expected.ledger_lines.length]).not.toContain(0)
    await closing((closer) => restoreFromFile(first, closer, backup))
    expect(await contents(first, true)).toEqual(expected)
    expect(await text(await (await openFiles(first)).read('upload-one'))).toBe('ż'.repeat(100_000))
    if (first.databaseUrl === place.databaseUrl) return
    await closing((closer) => moveToServer(place, closer))
    expect(await contents(place, true)).toEqual(expected)
  },
)

test('a restore refuses a used database, another key and a damaged file, and leaves nothing', async () => {
  const place = await emptyPlace()
  const attempt = (config: Config, path = backup) =>
    closing((closer) => restoreFromFile(config, closer, path))
  await expect(attempt(original)).rejects.toThrow('not empty')
  await expect(attempt({ ...place, secretKey: 'ab'.repeat(32) })).rejects.toThrow("not this backup's")
  for (const bytes of [(await readFile(backup)).subarray(0, -4), Buffer.from('Some other file')]) {
    await writeFile(`${backup}.cut`, bytes)
    await expect(attempt(place, `${backup}.cut`)).rejects.toThrow(/damaged/)
  }
  expect(await onDatabase(place, describeTables)).toEqual([])
  await expect(closing((closer) => backUpToFile(place, closer, `${backup}.2`))).rejects.toThrow('never run')
  await expect(closing((closer) => backUpToFile(original, closer, backup))).rejects.toThrow('exists already')
})

test('after the key is replaced every secret opens with the new one alone, also if the command was cut off', async () => {
  const [before, sealed] = [await contents(original, true), await contents(original)]
  const oldKey = await readFile(keyFile(original.dataDir), 'utf8')
  await closing((closer) => rotateKey(original, closer, undefined))
  expect(await contents(original, true)).toEqual(before)
  expect((await contents(original)).hosts).not.toEqual(sealed.hosts)
  await expect(contents({ ...original, secretKey: oldKey.trim() })).rejects.toThrow("not this database's")

  await cp(keyFile(original.dataDir), nextKeyFile(original.dataDir))
  await writeFile(keyFile(original.dataDir), oldKey)
  expect(await contents(original, true)).toEqual(before)
})
