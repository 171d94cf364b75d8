import { sql, type Selectable } from 'kysely'
import { brandForHost } from '#features/brands/server/index.ts'
import { lockAccount } from '#features/ledger/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import type { Tables } from '#platform/db/tables.ts'
import { route, type Route } from '#platform/http/route.ts'
import { randomText } from '#platform/secrets.ts'
import { fillPath } from '#shared/api/endpoint.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import * as calls from '../contract.ts'
import { bannersFor, drawBanner } from './banners.ts'
import { ownTarget, targetUrl, type OwnSites } from './link-target.ts'
import { loadAccount, requirePartner, type PartnerAccount } from './partner-account.ts'

const mostLinks = 500

export function linkUrl({ portal }: OwnSites, code: string): string {
  return portal + fillPath(calls.followLink.path, { code })
}

export function siteNames({ portal, hosts }: OwnSites): string[] {
  return [new URL(portal).host, ...hosts]
}

function present(
  row: Selectable<Tables['partner_links']>,
  { brand, sites }: PartnerAccount,
): calls.PartnerLink {
  const url = linkUrl(sites, row.code)
  return {
    ...row,
    url,
    target_url: targetUrl(row.target, sites),
    banners: bannersFor(url, brand),
    created_at: row.created_at.toISOString(),
  }
}

function checkedTarget(typed: string, { sites }: PartnerAccount): string {
  const target = ownTarget(typed, sites)
  if (!target)
    throw invalid({ target_url: `A link can lead only to a page on ${siteNames(sites).join(', ')}` })
  return target
}

export const linkRoutes: Route[] = [
  route(calls.listLinks, async ({ work, actor, query }) => {
    const account = await loadAccount(work, actor.clientId)
    const fields = { id: 'id', created_at: 'created_at', name: 'name', hits: 'hits', status: 'status' }
    return paginate(
      work.db.selectFrom('partner_links').selectAll().where('client_id', '=', account.id),
      query,
      { fields, sortBy: 'created_at', sortOrder: 'DESC' },
      (row) => present(row, account),
    )
  }),
  route(calls.getLink, async ({ work, actor, params }) => {
    const link = work.db.selectFrom('partner_links').selectAll().where('id', '=', params.id)
    return present(await link.executeTakeFirstOrThrow(), await loadAccount(work, actor.clientId))
  }),
  route(calls.addLink, async ({ work, actor, body: { name, status, target_url } }) => {
    await lockAccount(work, actor.clientId)
    const account = await loadAccount(work, actor.clientId)
    requirePartner(account)
    const { count } = await work.db
      .selectFrom('partner_links')
      .select(sql<number>`count(*)`.as('count'))
      .where('client_id', '=', account.id)
      .executeTakeFirstOrThrow()
    if (count >= mostLinks) throw conflict('too_many_links', `A partner can have ${mostLinks} links.`)
    const code = randomText(10, 'abcdefghijkmnpqrstuvwxyz23456789')
    const target = checkedTarget(target_url, account)
    const row = await work.db
      .insertInto('partner_links')
      .values({ client_id: account.id, code, name, status, target, created_at: work.now })
      .returningAll()
      .executeTakeFirstOrThrow()
    return present(row, account)
  }),
  route(calls.changeLink, async ({ work, actor, params, body: { name, status, target_url } }) => {
    const account = await loadAccount(work, actor.clientId)
    const target = target_url === undefined ? sql<string>`target` : checkedTarget(target_url, account)
    const link = work.db
      .updateTable('partner_links')
      .set({ name, status, target })
      .where('id', '=', params.id)
    return present(await link.returningAll().executeTakeFirstOrThrow(), account)
  }),
  route(calls.deleteLink, async ({ work, actor, params }) => {
    const link = work.db.deleteFrom('partner_links').where('id', '=', params.id).returningAll()
    return present(await link.executeTakeFirstOrThrow(), await loadAccount(work, actor.clientId))
  }),
  route(calls.getBanner, async ({ work, hostname, params: { size } }) => {
    const brand = await brandForHost(work.db, hostname)
    return { name: `${size}.svg`, isPublic: true as const, open: () => drawBanner(brand, size) }
  }),
]
