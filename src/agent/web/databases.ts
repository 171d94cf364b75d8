import { createHash } from 'node:crypto'
import type { Connection } from 'mysql2/promise'
import { z } from 'zod'
import type { SiteState } from '#platform/ports/web-host.ts'
import { databasePrefix } from '../site-rules.ts'

/** Connections that a database user may have beyond one for each PHP worker. */
const SPARE_CONNECTIONS = 10

export async function selectNames(
  connection: Connection,
  sql: string,
  values: (string | string[])[],
): Promise<string[]> {
  const [rows] = await connection.query({ sql, rowsAsArray: true }, values)
  return z
    .array(z.tuple([z.coerce.string()]))
    .parse(rows)
    .map(([name]) => name)
}

/** `_` matches any character, in LIKE and also in a grant's database name. */
function literalPattern(name: string): string {
  return name.replaceAll('_', '\\_')
}

/** The hash of `mysql_native_password`. Sending it keeps the password out of SQL text and error messages. */
function passwordHash(password: string): string {
  const inner = createHash('sha1').update(password).digest()
  return `*${createHash('sha1').update(inner).digest('hex').toUpperCase()}`
}

/** The user that dumps and loads a site's databases, and so the definer of the views and events that it loads. */
export function keeperName(siteKey: string): string {
  return `${siteKey}-keeper`
}

export async function openToKeeper(connection: Connection, siteKey: string, password: string): Promise<void> {
  await connection.query("GRANT ALL PRIVILEGES ON ??.* TO ?@'localhost' IDENTIFIED BY PASSWORD ?", [
    `${literalPattern(databasePrefix(siteKey))}%`,
    keeperName(siteKey),
    passwordHash(password),
  ])
  // MariaDB shows a routine's text only to its definer, or to who may read every site's.
  await connection.query(
    'UPDATE mysql.proc SET definer = ?, modified = modified WHERE db LIKE ? AND definer <> ?',
    [
      `${keeperName(siteKey)}@localhost`,
      `${literalPattern(databasePrefix(siteKey))}%`,
      `${keeperName(siteKey)}@localhost`,
    ],
  )
}

/** Makes the databases and users under the site's prefix match. Those that are not listed are dropped. */
export async function applyDatabases(connection: Connection, state: SiteState): Promise<void> {
  const owned = [`${literalPattern(databasePrefix(state.key))}%`]

  const users = await selectNames(
    connection,
    "SELECT User FROM mysql.global_priv WHERE Host = 'localhost' AND User LIKE ?",
    owned,
  )
  for (const name of users.filter((user) => !state.databaseUsers.some((kept) => kept.name === user))) {
    await connection.query("DROP USER ?@'localhost'", [name])
    await connection.query('KILL CONNECTION USER ?', [name])
  }

  const databases = await selectNames(connection, 'SHOW DATABASES LIKE ?', owned)
  for (const name of databases.filter((database) => !state.databases.includes(database))) {
    await connection.query('DROP DATABASE ??', [name])
  }
  for (const name of state.databases) await connection.query('CREATE DATABASE IF NOT EXISTS ??', [name])

  for (const user of state.databaseUsers)
    await applyUser(connection, user, state.php.mostWorkers ?? state.php.workers)
}

async function applyUser(
  connection: Connection,
  user: SiteState['databaseUsers'][number],
  workers: number,
): Promise<void> {
  const login = "?@'localhost' IDENTIFIED BY PASSWORD ? WITH MAX_USER_CONNECTIONS ?"
  const values = [user.name, passwordHash(user.password), workers + SPARE_CONNECTIONS]
  await connection.query(`CREATE USER IF NOT EXISTS ${login}`, values)
  await connection.query(`ALTER USER ${login}`, values)

  const wanted = user.databases.map(literalPattern)
  const granted = await selectNames(
    connection,
    "SELECT Db FROM mysql.db WHERE Host = 'localhost' AND User = ? AND NOT (Db IN (?) AND Insert_priv = ?)",
    [user.name, ['', ...wanted], user.readonly ? 'N' : 'Y'],
  )
  for (const pattern of granted) {
    await connection.query("REVOKE ALL PRIVILEGES ON ??.* FROM ?@'localhost'", [pattern, user.name])
  }
  for (const pattern of wanted) {
    const rights = user.readonly ? 'SELECT, SHOW VIEW' : 'ALL PRIVILEGES'
    await connection.query(`GRANT ${rights} ON ??.* TO ?@'localhost'`, [pattern, user.name])
  }
}

export function listTables(connection: Connection, database: string, prefix: string): Promise<string[]> {
  return selectNames(connection, 'SHOW TABLES FROM ?? LIKE ?', [database, `${literalPattern(prefix)}%`])
}

export async function dropTables(connection: Connection, database: string, prefix: string): Promise<void> {
  for (const table of await listTables(connection, database, prefix)) {
    await connection.query('SET STATEMENT foreign_key_checks = 0 FOR DROP TABLE ??.??', [database, table])
  }
}
