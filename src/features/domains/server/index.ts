import { shopFor } from '#features/catalog/server/index.ts'
import { allowancesChanged } from '#features/services/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { notFound } from '#shared/api/errors.ts'
import * as calls from '../contract.ts'
import { listAllDomains, listAllTlds, saveTld } from '../staff-contract.ts'
import { changeRoutes } from './change-domain.ts'
import { deliverDomain, deliveryReactions } from './deliver-domain.ts'
import { loadDomain, pageOfDomains, readDomain } from './domain-rows.ts'
import { lookUp } from './look-up.ts'
import { checkNames, orderDomains } from './order-domains.ts'
import { previewRenewal, renewalReactions, renewByHand, renewJob } from './renew-domain.ts'
import { laneOf, pushHolder } from './take-over.ts'
import { allTlds, domainPackages, pageOfTlds, storeTld } from './tlds.ts'
import { watchJobs } from './watch-domains.ts'

export { saveTld } from '../staff-contract.ts'
export { storeTld } from './tlds.ts'

const onSale = async (call: Parameters<typeof shopFor>[0]): Promise<calls.DomainPackage[]> =>
  domainPackages(call.work, await shopFor(call))

export const domains: ServerFeature = {
  routes: [
    route(calls.listDomainPackages, async (call) => pageOfTlds(await onSale(call), call.query)),
    route(calls.listTlds, async (call) =>
      pageOfTlds(
        (await onSale(call)).map((offer) => ({
          ...offer,
          id: offer.tld_id,
          identity: `.${offer.tld}`,
          package_id: offer.id,
          renew_fee: offer.term_fees[12],
        })),
        call.query,
      ),
    ),
    route(calls.getDomainPackage, async (call) => {
      const offer = (await onSale(call)).find(({ id }) => id === call.params.id)
      if (!offer) throw notFound('package')
      return offer
    }),
    route(calls.listDomainAddons, async (call) => {
      const offers = (await onSale(call)).filter(({ id }) => id === (call.query.package_id ?? id))
      return [
        ...new Map(
          offers.toReversed().flatMap(({ addons }) => addons.map((addon) => [addon.id, addon] as const)),
        ).values(),
      ]
    }),
    route(calls.lookUpDomain, { prepare: lookUp, handle: (_, found) => found }),
    route(calls.orderDomain, { prepare: checkNames, handle: orderDomains }),
    route(calls.listDomains, pageOfDomains),
    route(calls.getDomain, {
      prepare: ({ platform }) => Promise.resolve(platform.ports),
      handle: ({ work, params }, ports) => readDomain(work, params.id, ports),
    }),
    route(calls.estimateRenewal, previewRenewal),
    route(calls.renewDomain, renewByHand),
    ...changeRoutes,
    route(listAllTlds, ({ work }) => allTlds(work)),
    route(saveTld, storeTld),
    route(listAllDomains, pageOfDomains),
  ],
  jobs: [deliverDomain, pushHolder, renewJob, ...watchJobs],
  reactions: [
    ...deliveryReactions,
    ...renewalReactions,
    // Privacy was added or removed.
    allowancesChanged.on(async (work, { type, serviceId }) => {
      if (type !== 'domain') return
      const { id } = await loadDomain(work, serviceId, 'service_id')
      await pushHolder.enqueue(work, { id, isNew: false }, laneOf(serviceId))
    }),
  ],
}
