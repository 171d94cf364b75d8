import type { Brand } from '#features/brands/server/index.ts'
import type { App } from '#features/catalog/contract.ts'
import { findApp, offersAutoInstall, shopFor, type PackageOffer } from '#features/catalog/server/index.ts'
import { addSite } from '#features/sites/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import { invalid } from '#shared/api/errors.ts'
import { installerFor } from '#shared/installers.ts'
import type { createPlan, Purchase } from '../contract.ts'
import { t } from './messages.ts'
import { placeOrder } from './place-order.ts'
import { chooseItem, isPlan } from './quote.ts'

type PlanCall = Call<typeof createPlan>

async function chooseApp(
  { work, body }: PlanCall,
  brand: Brand,
  plan: PackageOffer,
): Promise<App & { installs: boolean }> {
  const app = await findApp(work, brand, body.appId)
  if (!app) throw invalid({ appId: `${brand.name} offers no app with this id` })
  if (!plan.app_types.includes(app.type)) throw invalid({ appId: `${plan.name} is no plan for ${app.name}` })
  const location = await work.db
    .selectFrom('locations')
    .select('type')
    .where('id', '=', body.locationId)
    .executeTakeFirst()
  if (!location) throw invalid({ locationId: 'There is no such location' })
  const isWanted =
    !brand.offers_auto_install || (offersAutoInstall(brand, location) && body.installApp !== false)
  return { ...app, installs: isWanted && app.setup !== 'prepared' }
}

/** Orders a plan with its first site. */
export async function buyPlan(call: PlanCall): Promise<Purchase> {
  const { work, actor, body } = call
  const { clientId } = actor
  const { locationId, affiliate, storeBuilderId, hasCreds, context } = body
  const shop = await shopFor(call)
  const item = await chooseItem(work, shop, body, { package: 'packageId', addons: 'addonIds' })
  if (!isPlan(item)) throw invalid({ packageId: `${shop.brand.name} sells no plan with this id` })
  const app = await chooseApp(call, shop.brand, item.offer)
  const nickname = body.nickname || t('defaultNickname', { app: app.name })
  const buyer = await work.db
    .selectFrom('users')
    .select('email')
    .where('id', '=', actor.userId)
    .executeTakeFirstOrThrow()
  const site = {
    clientId,
    locationId,
    app,
    nickname,
    installer: app.installs ? installerFor(app, [app.setup === 'installed' ? app.type : 'wordpress']) : null,
    adminEmail: buyer.email,
  } as const
  const reserve = async (serviceId: number): Promise<{ siteId: number }> => ({
    siteId: await addSite(work, { ...site, serviceId }),
  })

  const [purchase] = await placeOrder(work, {
    clientId,
    brandId: shop.brand.id,
    items: [{ ...item, nickname, locationId, reserve }],
    description: t('invoiceDescription', { plan: item.offer.name, nickname }),
    discountCode: body.discountCode,
    methodId: body.creditcardId,
    expectedTotal: body.expectedTotal,
    flowUuid: body._ui_flow_uuid,
    attribution: { affiliate, storeBuilderId, hasCreds, context },
    fields: { discount: 'discountCode', method: 'creditcardId' },
  })
  const { order_id, service_id, site_id, invoice_id } = purchase
  call.note({ order_id, service_id, site_id, invoice_id })
  return purchase
}
