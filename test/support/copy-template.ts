import { randomBytes } from 'node:crypto'
import { cp, rm } from 'node:fs/promises'
import { inject } from 'vitest'
import { runSql } from './postgres.ts'

/** The address of a new, empty database, where the tests have a PostgreSQL server. */
export async function emptyDatabase(from = 'template1') {
  const { databaseUrl } = inject('template')
  if (!databaseUrl) return undefined
  const name = `test_${randomBytes(6).toString('hex')}`
  await runSql(new URL('/postgres', databaseUrl).href, `create database ${name} template ${from}`)
  return new URL(`/${name}`, databaseUrl).href
}

/** Fills a folder with the demo's data. On a PostgreSQL server, resolves to the copied database's address. */
export async function copyTemplate(dataDir: string) {
  await cp(inject('template').dataDir, dataDir, { recursive: true })
  // Two copies that start together would both find the template's port free.
  await rm(`${dataDir}/sandbox-host/sandbox.json`, { force: true })
  return emptyDatabase('template')
}
