import { domainToUnicode } from 'node:url'
import { domainsOf, liveSite, siteRemoved, type SiteRow } from '#features/sites/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route, type BeforeTransaction } from '#platform/http/route.ts'
import { namesCover } from '#shared/domain-name.ts'
import * as api from '../contract.ts'
import {
  attachDomain,
  changePrimary,
  changeType,
  changeVanity,
  detachDomain,
  domainsChanged,
  releaseDomains,
} from './change-domains.ts'
import { checkDomains } from './check-domains.ts'
import { makeRecords, neededRecords } from './needed-records.ts'

export { attachDomain, domainsChanged } from './change-domains.ts'
export { lookUpAddresses } from './check-domains.ts'

function presentDomains(site: SiteRow): api.SiteDomain[] {
  return domainsOf(site).map((domain, index) => {
    const pointer = site.pointers.find((one) => one.domain === domain)
    return {
      domain,
      identity: domainToUnicode(domain),
      type: index === 0 ? 'primary' : pointer?.redirects ? 'redirect' : 'alias',
      kind: pointer?.registered_domain ? 'own' : pointer ? 'vanity' : 'temporary',
      has_https: namesCover(site.certificate_names ?? [], domain),
    }
  })
}

const prepare = ({ platform }: BeforeTransaction): Promise<string[]> =>
  Promise.resolve([...platform.ports.dns.server.nameservers])

export const siteDomains: ServerFeature = {
  routes: [
    ...[api.listSiteDomains, api.listCloudAccountPointers].map((endpoint) =>
      route(endpoint, async ({ work, params }) => presentDomains(await liveSite(work, params.id))),
    ),
    route(api.addPointer, { prepare, handle: attachDomain }),
    route(api.addCloudAccountPointer, { prepare, handle: attachDomain }),
    route(api.setPointerType, changeType),
    route(api.removePointer, ({ work, params }) => detachDomain(work, params.id, params.domain)),
    route(api.removeCloudAccountPointer, ({ work, params, body, note }) => {
      note(body)
      return detachDomain(work, params.id, body.domain)
    }),
    route(api.setPrimaryDomain, changePrimary),
    route(api.setVanityDomain, { prepare, handle: changeVanity }),
    route(api.getDomainDnsInfo, {
      prepare,
      async handle({ work, params }, nameservers) {
        const site = await liveSite(work, params.id)
        return { ip: site.ip, nameservers, records: await neededRecords(work, site) }
      },
    }),
    route(api.makeDomainRecords, {
      prepare,
      async handle(call, nameservers) {
        const site = await makeRecords(call)
        await domainsChanged.emit(call.work, { siteId: site.id })
        return { ip: site.ip, nameservers, records: await neededRecords(call.work, site) }
      },
    }),
    route(api.checkSiteDomains, {
      prepare: (call) => checkDomains(call, call.params.id),
      handle: (_, checks) => checks,
    }),
  ],
  reactions: [siteRemoved.on(releaseDomains)],
}
