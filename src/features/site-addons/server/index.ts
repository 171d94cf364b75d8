import { shopFor } from '#features/catalog/server/index.ts'
import { estimateChange } from '#features/renewals/server/index.ts'
import { serviceResumed } from '#features/services/server/index.ts'
import { changeableSite, liveSite, loadSite, siteRemoved } from '#features/sites/server/index.ts'
import { openTicket } from '#features/tickets/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route, type Call } from '#platform/http/route.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import { defineMessages } from '#shared/messages.ts'
import { toDecimal } from '#shared/money.ts'
import * as api from '../contract.ts'
import { addonsOfSite, dropOrphanedAddons, offeredAddons, planChange, setSiteAddon } from './site-addons.ts'

export { addonsOfSite, offeredAddons, planChange, setSiteAddon } from './site-addons.ts'

const t = defineMessages('site-addons-tickets', {
  en: {
    bought: '{{addon}} was bought for {{site}}',
    removed: '{{addon}} was removed from {{site}}',
    comment: '{{subject}} ({{domain}}).',
  },
})

// Ids from the tickets' lists of categories and departments.
const sales = { category: 4, department: 3 }

async function change(
  call: Pick<Call<typeof api.addSiteAddon>, 'work' | 'actor' | 'hostname' | 'params' | 'note'>,
  addonId: number,
  quantity: 0 | 1,
  expectedTotal?: string,
): Promise<Output<typeof api.addSiteAddon>> {
  const { work } = call
  const site = await changeableSite(work, call.params.id)
  const addon = (await addonsOfSite(work, site)).find(({ id }) => id === addonId)
  if (!addon) throw invalid({ addon_id: 'This add-on is not offered for this site' })
  if (api.featureClasses.includes(addon.class_type))
    throw invalid({ addon_id: `${addon.name} is bought and removed by turning it on and off` })
  if (addon.qty === quantity)
    throw conflict(
      'addon_unchanged',
      quantity ? `This site already has ${addon.name}.` : `This site does not have ${addon.name}.`,
    )
  const invoice_id = await setSiteAddon(work, site, addonId, quantity, expectedTotal)
  const subject = t(quantity ? 'bought' : 'removed', { addon: addon.name, site: site.nickname })
  const comment = t('comment', { subject, domain: site.client_domain ?? site.temp_domain })
  const ticket = await openTicket(call, {
    ...sales,
    subject,
    comment,
    service_id: site.service_id,
    recipients: [],
  })
  call.note({ addon_id: addonId, invoice_id })
  return { invoice_id, ticket_id: ticket.id }
}

export const siteAddons: ServerFeature = {
  routes: [
    route(api.listOfferedSiteAddons, async (call) => {
      const shop = await shopFor(call)
      const { currency } = shop
      const wanted = call.query['filter[class_type]'] || call.query.filter
      return (await offeredAddons(call.work, shop))
        .filter(({ class_type }) =>
          wanted ? class_type === wanted : !api.featureClasses.includes(class_type),
        )
        .map((addon) => ({
          ...addon,
          currency,
          monthly_fee: toDecimal(addon.monthly_fee, currency),
          annual_fee: toDecimal(addon.annual_fee, currency),
        }))
    }),
    route(api.listSiteAddons, async ({ work, params }) =>
      addonsOfSite(work, await liveSite(work, params.id)),
    ),
    route(api.estimateSiteAddon, async ({ work, params, body }) => {
      const site = await liveSite(work, params.id)
      return estimateChange(work, site.service_id, await planChange(work, site, body.addon_id, body.quantity))
    }),
    route(api.addSiteAddon, (call) => change(call, call.body.addon_id, 1, call.body.expected_total)),
    route(api.removeSiteAddon, (call) => change(call, call.params.addonId, 0)),
  ],
  reactions: [
    siteRemoved.on(async (work, { siteId }) =>
      dropOrphanedAddons(work, (await loadSite(work, siteId)).service_id),
    ),
    serviceResumed.on((work, { serviceId }) => dropOrphanedAddons(work, serviceId)),
  ],
}
