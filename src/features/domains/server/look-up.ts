import { domainToUnicode } from 'node:url'
import { shopFor } from '#features/catalog/server/index.ts'
import type { Preparation } from '#platform/http/route.ts'
import { allows } from '#shared/access.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import { listDomains, type DomainPackage, type Found, type lookUpDomain } from '../contract.ts'
import { isRegistrable, readSearch } from '../rules/read-search.ts'
import { askRegistry, registrarOf } from './registry.ts'
import { domainPackages } from './tlds.ts'

const otherEndings = 10

export const fits = (offer: DomainPackage, label: string): boolean =>
  isRegistrable(label) && (offer.allows_idn || !label.startsWith('xn--'))

export async function lookUp(call: Preparation<typeof lookUpDomain>): Promise<Output<typeof lookUpDomain>> {
  const offers = await call.transact(async (work) => domainPackages(work, await shopFor({ ...call, work })))
  if (!offers[0]) throw conflict('not_configured', 'No domains are on sale here yet.')
  const name = readSearch(
    call.params.domain,
    offers.map(({ tld }) => tld),
  )
  if (!name) throw invalid({ domain: 'Use up to 63 letters, digits and hyphens, as in my-shop.com' })
  const { label } = name
  const fitting = offers.filter((offer) => fits(offer, label))
  const tld = name.tld ?? (fitting[0] ?? offers[0]).tld
  const own = fitting.find((offer) => offer.tld === tld)
  const variants = label.startsWith('xn--') ? [] : [`get${label}`, `my${label}`, `${label}-online`]
  const others = [
    ...fitting
      .filter((offer) => offer !== own)
      .slice(0, otherEndings)
      .map((offer) => ({ label, offer })),
    ...(own ? variants.filter(isRegistrable).map((variant) => ({ label: variant, offer: own })) : []),
  ].map(({ label, offer }) => ({ domain: `${label}.${offer.tld}`, offer }))

  const domain = `${label}.${tld}`
  const asked = [...(own ? [domain] : []), ...others.map((other) => other.domain)]
  const free = await askRegistry(call.platform, (registrar) => registrar.available(asked))
  const isYours =
    allows(listDomains.access, call.actor) &&
    (await call.transact(({ db }) =>
      db
        .selectFrom('domains')
        .select('id')
        .where('domain', '=', domain)
        .where('status', 'in', ['pending', 'registering', 'transferring', 'active'])
        .executeTakeFirst(),
    ))
  const found = (domain: string, status: Found['status'], offer?: DomainPackage): Found => ({
    domain,
    identity: domainToUnicode(domain),
    status,
    is_available: status === 'available',
    packages: offer ? [offer] : [],
  })
  const standing = free.includes(domain) ? 'available' : 'taken'
  return {
    domain: found(domain, isYours ? 'yours' : own ? standing : 'not_sold', own),
    alternatives: others
      .filter((other) => free.includes(other.domain))
      .map((other) => found(other.domain, 'available', other.offer)),
    is_sandbox: registrarOf(call.platform).isSandbox,
  }
}
