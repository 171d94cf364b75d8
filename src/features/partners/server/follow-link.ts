import { sql } from 'kysely'
import { brandById, brandForHost, brandUrl, type Brand } from '#features/brands/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import { asSystem, type Work } from '#platform/work.ts'
import type { Redirect } from '#shared/api/redirect.ts'
import { dateOf } from '#shared/calendar.ts'
import type { followLink, Programme } from '../contract.ts'
import { shopPath, targetUrl } from './link-target.ts'
import { loadAccount } from './partner-account.ts'

/** Who sent a visitor. */
export interface Source {
  clientId: number
  programme: Programme
  linkId: number | null
}

/** Crawlers, and the programs that draw a link's preview in a chat. */
const machines = /bot\b|crawl|spider|preview|externalhit|whatsapp/i

const cookieName = (brand: Brand): string => `${brand.cookie_prefix}_referral`

export const friendCode = (clientId: number): string => `friend-${clientId}`

async function resolve(
  { db }: Work,
  code: string,
): Promise<(Source & { target: string; refers: boolean }) | undefined> {
  const friendId = /^friend-(\d{1,9})$/.exec(code)?.[1]
  if (friendId) {
    const friend = await db
      .selectFrom('clients')
      .select('id')
      .where('id', '=', Number(friendId))
      .executeTakeFirst()
    return (
      friend && { clientId: friend.id, programme: 'friend', linkId: null, target: shopPath, refers: true }
    )
  }
  const link = await db
    .selectFrom('partner_links as link')
    .innerJoin('clients', 'clients.id', 'link.client_id')
    .select(['link.id as linkId', 'link.client_id as clientId', 'link.target'])
    .select(sql<boolean>`link.status = 'active' and affiliate_level is not null`.as('refers'))
    .where('code', '=', code)
    .executeTakeFirst()
  return link && { ...link, programme: 'partner' }
}

async function countHit({ db, now }: Work, clientId: number, linkId: number): Promise<void> {
  await sql`
    with link as (update partner_links set hits = hits + 1 where id = ${linkId})
    insert into partner_hits values (${clientId}, ${dateOf(now)}, 1)
    on conflict (client_id, day) do update set hits = partner_hits.hits + 1`.execute(db)
}

/** The last link that a visitor followed is the one that counts. */
export function follow({
  work: request,
  params,
  hostname,
  userAgent,
}: Call<typeof followLink>): Promise<Redirect> {
  return asSystem(request, async (work) => {
    const code = params.code.toLowerCase()
    const found = await resolve(work, code)
    if (!found) return { location: brandUrl(await brandForHost(work.db, hostname), work.publicUrl, shopPath) }
    const { brand, rules, sites } = await loadAccount(work, found.clientId)
    const location = targetUrl(found.target, sites)
    if (!found.refers) return { location }
    if (found.linkId && !machines.test(userAgent)) await countHit(work, found.clientId, found.linkId)
    const secure = sites.portal.startsWith('https:') ? '; Secure' : ''
    // Not HttpOnly: the page removes it for a visitor who declines cookies.
    const lasting = `Max-Age=${rules.cookie_days * 86_400}; Path=/; SameSite=Lax${secure}`
    return { location, cookie: `${cookieName(brand)}=${code}; ${lasting}` }
  })
}

export async function sourceInCookies(
  work: Work,
  brandId: number,
  cookies: string,
): Promise<Source | undefined> {
  const start = `${cookieName(await brandById(work.db, brandId))}=`
  const code = cookies
    .split(/;\s*/)
    .find((cookie) => cookie.startsWith(start))
    ?.slice(start.length)
  const found = code ? await resolve(work, code) : undefined
  return found?.refers ? found : undefined
}
