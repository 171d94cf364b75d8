import { sql } from 'kysely'
import type { Work } from '#platform/work.ts'
import { notFound } from '#shared/api/errors.ts'
import { obstacles, type Erasure, type Obstacle } from '../contract.ts'

/** Rows that stand for something outside, or for money that is still to move, by table and condition. */
const unfinished: Record<Obstacle, Record<string, string>> = {
  services: { services: `status <> 'cancelled'` },
  resources: {
    sites: 'removed_at is null',
    cloud_servers: 'removed_at is null',
    domains: `status in ('registering', 'transferring', 'active')`,
    allocations: 'true',
    ip_addresses: 'true',
    site_cdns: 'true',
    site_cloudflare: 'true',
  },
  zones: { dns_zones: 'true' },
  invoices: { invoices: `status = 'open'`, unbilled_charges: 'true' },
  money: {
    payments: `status = 'pending'`,
    refunds: `status = 'pending'`,
    disputes: `status = 'open'`,
    payouts: `status = 'pending'`,
    credits: `status in ('available', 'held')`,
    commissions: 'payout_id is null having sum(amount) > 0',
  },
  work: { tasks: `status in ('pending', 'running')` },
}

export async function readErasure({ db }: Work, clientId: number): Promise<Erasure> {
  const checks = obstacles.map((obstacle) => {
    const any = Object.entries(unfinished[obstacle]).map(
      ([table, condition]) =>
        sql`exists (select from ${sql.id(table)} where client_id = clients.id and ${sql.raw(condition)})`,
    )
    return sql`(${sql.join(any, sql` or `)}) as ${sql.id(obstacle)}`
  })
  const { rows } = await sql<{ name: string; erased_at: Date | null } & Record<Obstacle, boolean>>`
    select name, erased_at, ${sql.join(checks)} from clients where id = ${clientId}`.execute(db)
  const [client] = rows
  if (!client) throw notFound('customer')
  return {
    name: client.name,
    erased_at: client.erased_at?.toISOString() ?? null,
    obstacles: obstacles.filter((obstacle) => client[obstacle]),
  }
}
