import { join } from 'node:path'
import type { Connection } from 'mysql2/promise'
import { Refusal } from '#platform/ports/refusal.ts'
import { databasePrefix } from '../../site-rules.ts'
import { streamCommand } from '../../system/run-command.ts'
import { selectNames } from '../databases.ts'
import { runAsSite } from '../site-files.ts'
import { WHOLE_DATABASE, type SiteSql } from './site-sql.ts'

export interface Swap {
  /** Holds what `live` is to become. */
  draft: string
  live: string
  tables?: string[] | undefined
}

/** Lends empty databases under the site's prefix. No customer's name has a dash, and `applySite` drops leftovers. */
export async function withDrafts<Result>(
  { site, mariadb }: SiteSql,
  work: (newDraft: () => Promise<string>) => Promise<Result>,
): Promise<Result> {
  const drafts: string[] = []
  const drop = (name: string): Promise<unknown> =>
    mariadb.asAdministrator(async (connection) => {
      await connection.query('SET foreign_key_checks = 0')
      await connection.query('DROP DATABASE IF EXISTS ??', [name])
    })
  try {
    return await work(async () => {
      const name = `${databasePrefix(site.state.key)}draft-${drafts.length}`
      drafts.push(name)
      await drop(name)
      await mariadb.asAdministrator((connection) => connection.query('CREATE DATABASE ??', [name]))
      return name
    })
  } finally {
    for (const name of drafts) await drop(name)
  }
}

export function tablesOf(connection: Connection, database: string, views = false): Promise<string[]> {
  return selectNames(
    connection,
    `SELECT table_name FROM information_schema.tables WHERE table_schema = ? AND table_type ${views ? '=' : '<>'} 'VIEW'`,
    [database],
  )
}

async function checkChoice(connection: Connection, { draft, live, tables }: Swap): Promise<void> {
  const present = await tablesOf(connection, draft)
  if (!tables) return
  const absent = tables.find((table) => !present.includes(table))
  if (absent) throw new Refusal('unknown_table', `The copy has no table ${absent}.`)
  const [tie] = await selectNames(
    connection,
    `SELECT CONCAT(table_name, ' and ', referenced_table_name) FROM information_schema.referential_constraints
     WHERE constraint_schema IN (?) AND (BINARY table_name IN (?)) <> (BINARY referenced_table_name IN (?))`,
    [[draft, live], tables, tables],
  )
  if (tie) throw new Refusal('tables_tied', `${tie} are tied by a foreign key. Choose both or neither.`)
}

/** Views, triggers, routines and events cannot be renamed into another database, so they travel as SQL. */
async function savePrograms(
  sql: SiteSql,
  connection: Connection,
  database: string,
  { live, tables }: Swap,
  file: string,
): Promise<void> {
  const append = async (flags: string[], names?: string[]): Promise<void> => {
    const input = sql.dump(database, ['--no-data', ...flags], names)
    await runAsSite(sql.site, ['dd', `of=${file}`, 'oflag=append', 'conv=notrunc', 'status=none'], { input })
  }
  await runAsSite(sql.site, ['truncate', '--size=0', file])
  if (tables) {
    const present = (await tablesOf(connection, database)).filter((table) => tables.includes(table))
    if (present.length > 0) await append(['--no-create-info', '--triggers'], present)
    return
  }
  await append(['--no-create-info', ...WHOLE_DATABASE])
  const views = await tablesOf(connection, database, true)
  // A live view whose table is gone cannot be dumped, and must not stand in the way of the restore that mends it.
  if (views.length > 0) await append(database === live ? ['--force'] : [], views)
}

async function dropPrograms(connection: Connection, database: string, { tables }: Swap): Promise<void> {
  const from = (source: string): string => `SELECT ${source.replace('FROM ', 'FROM information_schema.')}`
  const triggers = from('trigger_name FROM triggers WHERE trigger_schema = ?')
  const routines = from('routine_name FROM routines WHERE routine_schema = ? AND routine_type =')
  const kinds: Record<string, string> = tables
    ? { TRIGGER: `${triggers} AND BINARY event_object_table IN (?)` }
    : {
        TRIGGER: triggers,
        VIEW: from('table_name FROM views WHERE table_schema = ?'),
        EVENT: from('event_name FROM events WHERE event_schema = ?'),
        PROCEDURE: `${routines} 'PROCEDURE'`,
        FUNCTION: `${routines} 'FUNCTION'`,
      }
  for (const [kind, query] of Object.entries(kinds)) {
    for (const name of await selectNames(connection, query, tables ? [database, tables] : [database])) {
      await connection.query(`DROP ${kind} ${qualified(database, name)}`)
    }
  }
}

function qualified(database: string, name: string): string {
  return [database, name].map((part) => `\`${part.replaceAll('`', '``')}\``).join('.')
}

/** One statement, so visitors see all of the old tables or all of the new. */
async function renameTables(connection: Connection, moves: [from: string, to: string][]): Promise<void> {
  if (moves.length > 0)
    await connection.query(`RENAME TABLE ${moves.map((move) => move.join(' TO ')).join(', ')}`)
}

/** Puts drafts in the place of live databases, then runs `finish`. If either fails, the old ones are put back. */
export function swapDatabases(
  sql: SiteSql,
  swaps: Swap[],
  { folder, newDraft }: { folder: string; newDraft: () => Promise<string> },
  finish?: () => Promise<void>,
): Promise<void> {
  const programsOf = (database: string): string => join(folder, `programs-${database}.sql`)
  return sql.mariadb.asAdministrator(async (connection) => {
    await connection.query('SET lock_wait_timeout = 60')
    const moves: [string, string][] = []
    for (const swap of swaps) {
      await checkChoice(connection, swap)
      const retired = await newDraft()
      for (const [from, to] of [
        [swap.live, retired],
        [swap.draft, swap.live],
      ] as const) {
        await savePrograms(sql, connection, from, swap, programsOf(from))
        const chosen = (await tablesOf(connection, from)).filter(
          (name) => swap.tables?.includes(name) ?? true,
        )
        for (const name of chosen) moves.push([qualified(from, name), qualified(to, name)])
      }
      await dropPrograms(connection, swap.draft, swap)
    }

    async function replace(
      renames: [string, string][],
      source: 'draft' | 'live',
      onRenamed?: () => void,
    ): Promise<void> {
      for (const swap of swaps) await dropPrograms(connection, swap.live, swap)
      await renameTables(connection, renames)
      onRenamed?.()
      for (const swap of swaps) {
        await sql.load(swap.live, streamCommand(['cat', programsOf(swap[source])], { as: sql.site.account }))
      }
    }
    let waysBack: [string, string][] = []
    try {
      await replace(
        moves,
        'draft',
        () => (waysBack = moves.map(([from, to]): [string, string] => [to, from]).reverse()),
      )
      await finish?.()
    } catch (error) {
      await replace(waysBack, 'live')
      throw error
    }
  })
}
