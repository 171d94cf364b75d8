import { domainToASCII } from 'node:url'
import { sql, type RawBuilder } from 'kysely'
import type { Work } from '#platform/work.ts'

/** For each place that is searched. It keeps a common word as quick as a rare one. */
const matchesPerSource = 50

const fullName = sql`(first_name || ' ' || last_name)`
const people = sql`users join memberships on memberships.user_id = users.id`

/** The index knows three letters anywhere, but fewer only at the start. */
const isShort = (text: string): boolean => !/[\p{L}\p{N}]{3}/u.test(text)

function like(text: string): string {
  const escaped = text.replace(/[\\%_]/g, '\\$&')
  return isShort(text) ? `${escaped}%` : `%${escaped}%`
}

/** Queries for `client_id` and what matched, the surest first. */
function sourcesFor(typed: string): RawBuilder<unknown>[] {
  const text = typed.normalize().replace(/\s+/g, ' ')
  const email = (/<([^<>]+)>/.exec(text)?.[1] ?? text).replace(/^mailto:/i, '').toLowerCase()
  const host = (/^https?:\/\/([^/:?#]+)/i.exec(text)?.[1] ?? text).replace(/^www\.|\.$/gi, '').toLowerCase()
  const domain = (/[^ -~]/.test(host) && domainToASCII(host)) || host || text
  const bare = text.replace(/^#/, '')
  const number = /^\d{1,9}$/.test(bare) ? Number(bare) : 0
  const exact = [
    sql`select id, name from clients where id = ${number}`,
    sql`select client_id, full_id from invoices where full_id in (${bare}, ${bare.toUpperCase()})`,
    sql`select client_id, full_id from invoices where brand_id = any(array(select id from brands)) and number = ${number}`,
    sql`select client_id, email from ${people} where email = ${email}`,
    sql`select client_id, domain from site_domains where domain = ${domain}`,
    sql`select id, name from clients where lower(name) = lower(${text})`,
  ]
  if (!/[\p{L}\p{N}]/u.test(text)) return exact
  const users = (matched: RawBuilder<unknown>, sought: string): RawBuilder<unknown> => sql`
    select client_id, matched from (
      select id, ${matched} as matched from users where ${matched} ilike ${like(sought)} limit ${matchesPerSource}) found
    join memberships on user_id = found.id`
  const names = [sql`select id, name from clients where name ilike ${like(text)}`, users(fullName, text)]
  // Two letters begin a part of nearly every address, such as "ma" in "mail".
  if (isShort(text)) return [...exact, ...names]
  return [
    ...exact,
    ...names,
    users(sql`email`, email),
    ...['site_domains', 'domains', 'dns_zones'].map(
      (table) => sql`select client_id, domain from ${sql.table(table)} where domain like ${like(domain)}`,
    ),
    sql`select client_id, temp_domain from sites where removed_at is null and temp_domain like ${like(domain)}`,
  ]
}

/** What matched, by account, with the best match first. */
export async function findCustomers({ db }: Work, text: string): Promise<Map<number, string>> {
  const sources = sourcesFor(text).map(
    (source, rank) =>
      sql`(select *, ${sql.lit(rank)} as rank from (${source}) source (id, matched) limit ${matchesPerSource})`,
  )
  // With a limit, the planner bets on finding matches early in the table, and reads all of it when there are none.
  await sql`select set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`.execute(db)
  const { rows } = await sql<{ id: number; matched: string }>`
    select id, matched from (${sql.join(sources, sql` union all `)}) found order by rank, length(matched), id desc`.execute(
    db,
  )
  const found = new Map<number, string>()
  for (const { id, matched } of rows) if (!found.has(id)) found.set(id, matched)
  return found
}
