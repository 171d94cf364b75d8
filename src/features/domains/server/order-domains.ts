import { randomBytes } from 'node:crypto'
import { domainToUnicode } from 'node:url'
import { shopFor } from '#features/catalog/server/index.ts'
import { claimDomain } from '#features/dns/server/index.ts'
import { lockAccount } from '#features/ledger/server/index.ts'
import { chooseItem, placeOrder, priceDomain, type OrderedItem } from '#features/orders/server/index.ts'
import type { Call, Preparation } from '#platform/http/route.ts'
import type { Output, Parsed } from '#shared/api/endpoint.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import { readDomain } from '#shared/domain-name.ts'
import type { DomainPackage, orderDomain } from '../contract.ts'
import { splitName } from '../rules/read-search.ts'
import { fits } from './look-up.ts'
import { askRegistry, usesAny } from './registry.ts'
import { resolveContacts } from './resolve-contacts.ts'
import { domainPackages } from './tlds.ts'

type Body = Parsed<typeof orderDomain, 'body'>

interface Wanted {
  domain: string
  offer: DomainPackage
  /** Where its faults are reported. */
  field: string
}

interface Checked {
  wanted: Wanted[]
  free: string[]
  ours: readonly string[]
}

function readNames(body: Body, offers: DomainPackage[]): Wanted[] {
  const named = offers.find(({ id, tld_id }) =>
    body.tld_id ? tld_id === body.tld_id : id === body.package_id,
  )
  const first = readDomain(body.domain_name) ?? (named && readDomain(`${body.domain_name}.${named.tld}`))
  if (!first) throw invalid({ domain_name: 'Enter a domain like example.com' })
  const wanted = [first, ...body.more_domains].map((typed, index) => {
    const field = index === 0 ? 'domain_name' : `more_domains.${index - 1}`
    const { label, tld } = splitName(
      typed,
      offers.map((offer) => offer.tld),
    )
    const domain = `${label}.${tld}`
    const offer = offers.find((one) => one.tld === tld)
    if (!offer) throw invalid({ [field]: `The ending of ${typed} is not sold here` })
    if (![domain, `www.${domain}`].includes(typed))
      throw invalid({ [field]: `${typed} is a part of ${domain}. Order that.` })
    if (!fits(offer, label))
      throw invalid({ [field]: `A .${tld} name takes only a to z, digits and single hyphens` })
    if (index === 0 && (body.tld_id ?? offer.tld_id) !== offer.tld_id)
      throw invalid({ tld_id: `This is not the ending of ${domain}` })
    if (index === 0 && (body.package_id ?? offer.id) !== offer.id)
      throw invalid({ package_id: `This is not the package of ${domain}` })
    return { domain, offer, field }
  })
  return [...new Map(wanted.map((one) => [one.domain, one])).values()]
}

function readTldData({ tld_fields, tld }: DomainPackage, given: Body['tld_data']): Record<string, string> {
  const data: Record<string, string> = {}
  for (const { name, label, required, options } of tld_fields) {
    const value = Object.hasOwn(given, name) ? given[name] : undefined
    if (!value && required) throw invalid({ [`tld_data.${name}`]: `A .${tld} domain needs “${label}”` })
    if (value && options.length > 0 && !options.some((option) => option.value === value))
      throw invalid({
        [`tld_data.${name}`]: `Choose one of ${options.map((option) => option.value).join(', ')}`,
      })
    if (value) data[name] = value
  }
  return data
}

/** Only asks the registry. Its answer is judged later, since a repeat of an order finds its own names taken. */
export async function checkNames(call: Preparation<typeof orderDomain>): Promise<Checked> {
  const { body, platform } = call
  if (body.type === 'transfer') {
    if (!body.auth_code) throw invalid({ auth_code: 'Enter the code from the present registrar' })
    if (body.more_domains.length > 0) throw invalid({ more_domains: 'Transfer one domain in each order' })
    if (body.nameservers)
      throw invalid({ nameservers: 'A transfer keeps the name servers. Change them afterwards.' })
  }
  const wanted = readNames(
    body,
    await call.transact(async (work) => domainPackages(work, await shopFor({ ...call, work }))),
  )
  const free = await askRegistry(platform, (registrar) =>
    registrar.available(wanted.map(({ domain }) => domain)),
  )
  return { wanted, free, ours: platform.ports.dns.server.nameservers }
}

export async function orderDomains(
  call: Call<typeof orderDomain>,
  { wanted, free, ours }: Checked,
): Promise<Output<typeof orderDomain>> {
  const { work, actor, body } = call
  const { clientId } = actor
  const isTransfer = body.type === 'transfer'
  await lockAccount(work, clientId)
  const shop = await shopFor(call)
  const contacts = await resolveContacts(
    work,
    actor,
    body.contact,
    wanted.some(({ offer }) => offer.needs_phone),
  )
  const nameservers = isTransfer ? [] : (body.nameservers ?? ours.toSorted())
  const offers = ({ offer }: Wanted, id: number): boolean => offer.addons.some((addon) => addon.id === id)
  const unknown = body.addon_ids.find((id) => !wanted.some((one) => offers(one, id)))
  if (unknown) throw invalid({ addon_ids: `Add-on ${unknown} is not offered with this ending` })

  async function reserve({ domain, offer, field }: Wanted, service_id: number): Promise<void> {
    const unicode_name = domainToUnicode(domain)
    const refuse = (code: string, message: string): Error => conflict(code, message, { [field]: message })
    const held = work.db
      .selectFrom('domains')
      .select('id')
      .where('client_id', '=', clientId)
      .where('domain', '=', domain)
    if (
      await held
        .where('status', 'in', ['pending', 'registering', 'transferring', 'active'])
        .executeTakeFirst()
    )
      throw refuse('domain_exists', `You have ${unicode_name}, or an order for it, already.`)
    if (!isTransfer && !free.includes(domain)) throw refuse('domain_unavailable', `${unicode_name} is taken.`)
    if (isTransfer && free.includes(domain))
      throw refuse('not_registered', `${unicode_name} is not registered. Register it instead.`)
    // Our name servers would answer for it from another account's zone.
    if (usesAny(nameservers, ours)) await claimDomain(work, clientId, domain, ours)
    await work.db
      .insertInto('domains')
      .values({
        client_id: clientId,
        service_id,
        tld_id: offer.tld_id,
        domain,
        unicode_name,
        type: body.type,
        status: 'pending',
        reference: `p${randomBytes(4).toString('hex').slice(1)}`,
        contacts: JSON.stringify(contacts),
        tld_data: JSON.stringify(readTldData(offer, body.tld_data)),
        nameservers,
        sealed_auth_code: isTransfer && body.auth_code ? work.secrets.seal(body.auth_code) : null,
      })
      .execute()
  }

  const items: OrderedItem[] = []
  for (const one of wanted) {
    const addonIds = body.addon_ids.filter((id) => offers(one, id))
    const item = await chooseItem(work, shop, { packageId: one.offer.id, addonIds, term: body.term })
    const nickname = domainToUnicode(one.domain)
    items.push({
      ...(await priceDomain(work, item, isTransfer)),
      name: isTransfer ? `Transfer of ${nickname}` : `Registration of ${nickname}`,
      nickname,
      reserve: (serviceId) => reserve(one, serviceId),
    })
  }
  const purchases = await placeOrder(work, {
    clientId,
    brandId: shop.brand.id,
    items,
    discountCode: body.discount_code,
    methodId: body.creditcard_id,
    expectedTotal: body.expected_total,
    flowUuid: body._ui_flow_uuid,
  })
  const domains = await work.db
    .selectFrom('domains')
    .select(['id', 'domain', 'service_id'])
    .where(
      'service_id',
      'in',
      purchases.map(({ service_id }) => service_id),
    )
    .orderBy('id')
    .execute()
  if (!domains[0]) throw conflict('flow_used', 'This _ui_flow_uuid belongs to another purchase.')
  call.note({
    type: body.type,
    domains: domains.map(({ domain }) => domain),
    invoice_id: purchases[0].invoice_id,
  })
  return { ...purchases[0], domain_id: domains[0].id, domains }
}
