// Texts here hold a file's bytes one for one, so that a file in any encoding is written back as it was.
import { createHash } from 'node:crypto'

/** By their old names. */
export interface Logins {
  databases: Map<string, string>
  users: Map<string, { name: string; password: string; oldHash: string | undefined }>
}

const quoted = String.raw`'(?:[^'\\\r\n]|\\.){0,500}'|"(?:[^"\\\r\n]|\\.){0,500}"`
const definition = new RegExp(
  String.raw`(^[ \t]*(?:<\?php\s+)?|;\s*)(define\s*\(\s*['"]DB_(NAME|USER|PASSWORD|HOST)['"]\s*,\s*)(${quoted})`,
  'gim',
)
/** A string, or the bare value of a line such as `DB_USER=alice_shop` or `user: alice_shop`. */
const value = new RegExp(
  String.raw`${quoted}|(?<=^[ \t]{0,40}[\w.]{1,60}[ \t]{0,40}[=:][ \t]{0,40})[^\s'"]\S*(?=[ \t]*$)`,
  'gm',
)

function unquote(literal: string): string {
  if (literal.startsWith("'")) return literal.slice(1, -1).replace(/\\(['\\])/g, '$1')
  return literal.startsWith('"') ? literal.slice(1, -1).replace(/\\(["\\$])/g, '$1') : literal
}

/** What MySQL keeps of a password under `mysql_native_password`. */
function nativeHash(password: string): string {
  const once = createHash('sha1').update(password, 'latin1').digest()
  return `*${createHash('sha1').update(once).digest('hex').toUpperCase()}`
}

export function wordpressLogin(text: string): { database: string; user: string } | undefined {
  const found = [...text.matchAll(definition)]
  const [database, user] = ['NAME', 'USER'].map((key) => found.find((one) => one[3] === key)?.[4])
  return database && user ? { database: unquote(database), user: unquote(user) } : undefined
}

/**
 * A file with its database login brought up to date. An archive has only the passwords' hashes, so outside
 * WordPress a login is known by this: the file names a database and a user, and one of its values has that user's hash.
 */
export function withNewLogin(text: string, { databases, users }: Logins): string {
  if (![...databases.keys()].some((name) => text.includes(name))) return text
  const named = wordpressLogin(text)
  const [database, user] = named ? [databases.get(named.database), users.get(named.user)] : []
  if (database && user) {
    const values: Record<string, string> = {
      NAME: database,
      USER: user.name,
      PASSWORD: user.password,
      HOST: 'localhost',
    }
    return text.replace(
      definition,
      (_, before: string, start: string, key: string) => `${before}${start}'${values[key.toUpperCase()]}'`,
    )
  }

  const values = new Set([...text.matchAll(value)].map(([literal]) => unquote(literal)))
  const hashes = new Map([...values].map((one) => [nativeHash(one), one]))
  const changes = new Map<string, string>()
  for (const [old, { name, password, oldHash = '' }] of users) {
    const oldPassword = hashes.get(oldHash)
    if (values.has(old) && oldPassword) changes.set(oldPassword, password).set(old, name)
  }
  if (changes.size === 0) return text
  return (
    text
      .replace(value, (literal) => {
        const next = changes.get(unquote(literal)) ?? databases.get(unquote(literal))
        const quote = /^['"]/.exec(literal)?.[0] ?? ''
        return next ? quote + next + quote : literal
      })
      .replace(/(?<=dbname=)[\w-]+/g, (name) => databases.get(name) ?? name)
      // Sites reach MariaDB only by its socket, which PHP takes for `localhost`.
      .replace(/((?:db_?host|database_host|\$host|'host'|mysql:host)\W{1,40})127\.0\.0\.1/gi, '$1localhost')
  )
}
