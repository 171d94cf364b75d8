import { createHash } from 'node:crypto'
import { sql } from 'kysely'
import type { Db } from '#platform/db/tables.ts'
import type { Dns } from '#platform/ports/dns.ts'
import type { RecordSet } from '#shared/record-set.ts'
import { sandboxSchema } from '../sandbox-schema.ts'

async function lookUp(db: Db, name: string, type: string, hops = 8): Promise<string[] | null> {
  const { rows } = await sql<{ sets: RecordSet[] }>`
    select sets from sandbox.zones where right('.' || ${name}::text, length(name) + 1) = '.' || name
    order by length(name) desc limit 1`.execute(db)
  const valuesOf = (...types: string[]): string[] =>
    (rows[0]?.sets.find((set) => set.name === name && types.includes(set.type))?.values ?? [])
      .map((value) => value.replace(/\.$/, ''))
      .sort()
  const [target] = type === 'NS' ? [] : valuesOf('CNAME', 'ALIAS')
  if (!target) return valuesOf(type)
  return hops > 0 ? lookUp(db, target, type, hops - 1) : null
}

/** Keeps zones and serves none. Its resolver answers as if every zone in it were delegated to it. */
export async function openSandboxDns(db: Db): Promise<Dns> {
  await sql`
    ${sandboxSchema};
    create table if not exists sandbox.zones (name text primary key, sets jsonb not null, signed boolean not null)`.execute(
    db,
  )
  return {
    server: {
      isSandbox: true,
      nameservers: ['ns1.sandbox-dns.example', 'ns2.sandbox-dns.example'],
      async publishZone({ name, sets, signed }) {
        const { rows } = await sql`
          insert into sandbox.zones values (${name}, ${JSON.stringify(sets)}, ${signed})
          on conflict (name) do update set sets = excluded.sets, signed = excluded.signed
          where (zones.sets, zones.signed) is distinct from (excluded.sets, excluded.signed)
          returning name`.execute(db)
        // Of the right shape, and of no key.
        const digest = createHash('sha256').update(name).digest()
        return {
          changed: rows.length > 0,
          dsRecords: signed ? [`${digest.readUInt16BE()} 13 2 ${digest.toString('hex')}`] : [],
        }
      },
      removeZone: async (name) =>
        void (await sql`delete from sandbox.zones where name = ${name}`.execute(db)),
    },
    resolver: { lookUp: (name, type) => lookUp(db, name, type) },
  }
}
