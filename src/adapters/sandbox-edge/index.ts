import { sql } from 'kysely'
import type { Db } from '#platform/db/tables.ts'
import type { Cdn, Cloudflare, ProxyZone } from '#platform/ports/edge.ts'
import { sandboxSchema } from '../sandbox-schema.ts'

/** Keeps zones and their settings, and serves nothing, so it has no traffic. A zone's name is its reference. */
export async function openSandboxEdge(db: Db): Promise<{ cdn: Cdn; cloudflare: Cloudflare }> {
  await sql`${sandboxSchema};
    create table if not exists sandbox.edge_zones (name text primary key, settings jsonb not null)`.execute(
    db,
  )

  async function save(name: string, settings: object): Promise<void> {
    await sql`insert into sandbox.edge_zones values (${name}, ${JSON.stringify(settings)})
      on conflict (name) do update set settings = excluded.settings`.execute(db)
  }
  const has = async (name: string): Promise<boolean> =>
    (await sql`select from sandbox.edge_zones where name = ${name}`.execute(db)).rows.length > 0
  const zoneOf = (reference: string): ProxyZone => ({
    reference,
    isActive: false,
    nameServers: ['ns1.sandbox-cloudflare.example', 'ns2.sandbox-cloudflare.example'],
  })
  const network = {
    isSandbox: true,
    purge: () => Promise.resolve(),
    readTraffic: () => Promise.resolve([]),
    remove: async (name: string) =>
      void (await sql`delete from sandbox.edge_zones where name = ${name}`.execute(db)),
  }

  return {
    cdn: {
      ...network,
      find: async (name) => ((await has(name)) ? name : undefined),
      publish: (zone) =>
        save(zone.name, zone).then(() => ({
          reference: zone.name,
          hostname: `${zone.name}.sandbox-cdn.example`,
        })),
    },
    cloudflare: {
      ...network,
      findZone: async (domain) => ((await has(domain)) ? zoneOf(domain) : undefined),
      addZone: (domain) => save(domain, {}).then(() => zoneOf(domain)),
      configure: save,
    },
  }
}
