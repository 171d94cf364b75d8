import * as z from 'zod'
import { claimDomain, providerNames } from '#features/dns/server/index.ts'
import type { ChangedSite } from '#features/sites/contract.ts'
import {
  changeableSite,
  domainsOf,
  readSite,
  startAddressChange,
  updateSite,
  type SiteRow,
} from '#features/sites/server/index.ts'
import { defineEvent } from '#platform/events.ts'
import type { Call } from '#platform/http/route.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { conflict, invalid, notFound, type ApiError } from '#shared/api/errors.ts'
import { isWithin } from '#shared/domain-name.ts'
import { domainsPerSite } from '../contract.ts'
import type { addPointer, setPointerType, setPrimaryDomain, setVanityDomain } from '../contract.ts'

export const domainsChanged = defineEvent('site-domains.changed', z.object({ siteId: z.int() }))

/** Names that visitors, or their mail programs, would take for the provider's own. */
const reservedName =
  /^(www|mail|webmail|smtp|imap|pop3?|s?ftp|ns\d*|mta-sts|auto(config|discover)|wpad|admin|api|account|billing|login|portal|status|support)$/

const refusal = (code: string, field: string, message: string): ApiError =>
  conflict(code, `${field}: ${message}`, { [field]: message })

async function finish(work: Work, before: SiteRow, title: string, rewrite = true): Promise<ChangedSite> {
  const task = await startAddressChange(work, before, title, { rewrite })
  await domainsChanged.emit(work, { siteId: before.id })
  return { ...(await readSite(work, before.id)), task }
}

function requireRoom(site: SiteRow, more: number): void {
  if (domainsOf(site).length + more > domainsPerSite)
    throw conflict('too_many_domains', `A site can have ${domainsPerSite} domains.`)
}

async function setRedirects({ db }: Work, domain: string, redirects: boolean): Promise<void> {
  await db.updateTable('site_domains').set({ redirects }).where('domain', '=', domain).execute()
}

async function makePrimary(
  work: Work,
  site: SiteRow,
  domain: string,
  redirectEarlier: boolean,
): Promise<void> {
  if (site.client_domain && redirectEarlier) await setRedirects(work, site.client_domain, true)
  await setRedirects(work, domain, false)
  await updateSite(work, site.id, { client_domain: domain === site.temp_domain ? null : domain })
}

export async function attachDomain(
  { work, params, body, note }: Pick<Call<typeof addPointer>, 'work' | 'params' | 'body' | 'note'>,
  nameservers: readonly string[],
): Promise<ChangedSite> {
  const site = await changeableSite(work, params.id)
  const { domain, type } = body
  if (domainsOf(site).includes(domain)) throw refusal('domain_exists', 'domain', 'This site has it already')
  const twin = domain.startsWith('www.') ? domain.slice(4) : `www.${domain}`
  const names =
    body.with_www && twin.length <= 253 && !domainsOf(site).includes(twin) ? [domain, twin] : [domain]
  requireRoom(site, names.length)
  for (const name of names) {
    const registered_domain = await claimDomain(work, site.client_id, name, nameservers)
    const redirects = type === 'redirect' || (type === 'primary' && name !== domain)
    const added = await work.db
      .insertInto('site_domains')
      .values({ domain: name, client_id: site.client_id, site_id: site.id, registered_domain, redirects })
      .onConflict((held) => held.doNothing())
      .returning('domain')
      .executeTakeFirst()
    if (!added)
      throw refusal('domain_in_use', 'domain', `Another of your sites has ${name}. Remove it there first.`)
  }
  if (type === 'primary') await makePrimary(work, site, domain, true)
  note({ domains: names, type })
  return finish(work, site, `Add ${domain}`)
}

async function siteWithPointer(work: Work, siteId: number, domain: string): Promise<SiteRow> {
  const site = await changeableSite(work, siteId)
  if (!domainsOf(site).includes(domain)) throw notFound('domain on this site')
  if (domain === site.temp_domain)
    throw conflict('temporary_domain', 'The temporary domain always shows its site.')
  if (domain === site.client_domain)
    throw conflict('primary_domain', 'Make another domain the primary first.')
  return site
}

export async function detachDomain(work: Work, siteId: number, domain: string): Promise<ChangedSite> {
  const site = await siteWithPointer(work, siteId, domain)
  await work.db.deleteFrom('site_domains').where('domain', '=', domain).execute()
  return finish(work, site, `Remove ${domain}`)
}

export async function changeType({
  work,
  params,
  body,
  note,
}: Call<typeof setPointerType>): Promise<ChangedSite> {
  const site = await siteWithPointer(work, params.id, params.domain)
  await setRedirects(work, params.domain, body.type === 'redirect')
  note(body)
  return finish(work, site, `Change ${params.domain}`)
}

export async function changePrimary({
  work,
  params,
  body,
  note,
}: Call<typeof setPrimaryDomain>): Promise<ChangedSite> {
  const site = await changeableSite(work, params.id)
  const { domain, rewrite } = body
  if (!domainsOf(site).includes(domain)) throw invalid({ domain: 'Add this domain to the site first' })
  // An app that still names the earlier domain would send visitors back to it, in a loop.
  await makePrimary(work, site, domain, rewrite)
  note({ from: site.client_domain ?? site.temp_domain, to: domain, rewrite })
  return finish(work, site, `Make ${domain} the primary domain`, rewrite)
}

export async function changeVanity(
  { work, params, body, note }: Call<typeof setVanityDomain>,
  nameservers: readonly string[],
): Promise<ChangedSite> {
  const site = await changeableSite(work, params.id)
  const domain = site.temp_domain.replace(/^[^.]+/, body.name)
  const earlier = site.pointers.find((pointer) => !pointer.registered_domain)
  if (earlier) await work.db.deleteFrom('site_domains').where('domain', '=', earlier.domain).execute()
  else requireRoom(site, 1)
  const isReserved =
    reservedName.test(body.name) ||
    (await providerNames(work, nameservers)).some((name) => isWithin(name, domain)) ||
    (await asSystem(work, ({ db }) =>
      db.selectFrom('sites').select('id').where('temp_domain', '=', domain).executeTakeFirst(),
    ))
  const added =
    !isReserved &&
    (await work.db
      .insertInto('site_domains')
      .values({ domain, client_id: site.client_id, site_id: site.id, redirects: earlier?.redirects })
      .onConflict((held) => held.doNothing())
      .returning('domain')
      .executeTakeFirst())
  if (!added) throw refusal('name_taken', 'name', 'This name is taken')
  if (earlier?.domain === site.client_domain) await updateSite(work, site.id, { client_domain: domain })
  note({ domain })
  return finish(work, site, `Add ${domain}`)
}

/** A deleted site's domains are free for another. */
export async function releaseDomains(work: Work, { siteId }: { siteId: number }): Promise<void> {
  await work.db.deleteFrom('site_domains').where('site_id', '=', siteId).execute()
  await updateSite(work, siteId, { client_domain: null })
}
