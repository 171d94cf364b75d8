import { sql } from 'kysely'
import { isListed, presentPackage, selectOffers, shopFor } from '#features/catalog/server/index.ts'
import type { Purchase } from '#features/orders/contract.ts'
import { chooseItem, placeOrder } from '#features/orders/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import { asSystem } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import type { listHardwareOffers, orderHardware } from '../contract.ts'

export async function describeOffers(
  call: Call<typeof listHardwareOffers>,
): Promise<Output<typeof listHardwareOffers>> {
  const shop = await shopFor(call)
  const offers = await selectOffers(call.work.db, shop)
    .where('type', '=', call.query.type)
    .where('inventory_units', 'is not', null)
    .orderBy('monthly_fee')
    .execute()
  const stock = await asSystem(call.work, ({ db }) =>
    db
      .selectFrom('inventory_units')
      .innerJoin('locations', 'locations.id', 'location_id')
      .select(['package_id', 'locations.id', 'location', sql<number>`count(*)`.as('count')])
      .where('status', '=', 'in_stock')
      .groupBy(['package_id', 'locations.id'])
      .orderBy('locations.id')
      .execute(),
  )
  return offers
    .filter((offer) => isListed(shop.brand, offer))
    .map((offer) => ({
      ...presentPackage(offer),
      in_stock: stock.filter(
        ({ package_id, count }) => package_id === offer.id && count >= (offer.inventory_units ?? 0),
      ),
    }))
}

export async function buyHardware(call: Call<typeof orderHardware>): Promise<Purchase> {
  const { work, actor, body } = call
  const { hostname, cloud_id: locationId } = body
  const shop = await shopFor(call)
  const item = await chooseItem(work, shop, {
    packageId: body.package_id,
    addonIds: body.addon_ids,
    term: body.term,
  })
  const { id: packageId, name, inventory_units: count } = item.offer
  if (count === null) throw invalid({ package_id: `${name} is not ordered with this call` })
  if (count > 0 && !hostname) throw invalid({ hostname: 'This field is required' })
  const places = work.db.selectFrom('locations').select('location')
  const place = await places.where('id', '=', locationId ?? 0).executeTakeFirst()
  if (!place && (count > 0 || locationId)) throw invalid({ cloud_id: 'Choose a location' })

  // The order holds its units from the start, so nothing is sold twice. Staff may swap them.
  const reserve = (service_id: number): Promise<void> =>
    asSystem(work, async ({ db }) => {
      const holder = { service_id, client_id: actor.clientId }
      const units = await db
        .selectFrom('inventory_units')
        .select('id')
        .where((unit) =>
          unit.and({ package_id: packageId, location_id: locationId ?? 0, status: 'in_stock' }),
        )
        .orderBy('id')
        .limit(count)
        .forUpdate()
        .skipLocked()
        .execute()
      if (units.length < count)
        throw conflict('out_of_stock', `${name} is out of stock in ${place?.location}. Nothing was charged.`)
      await db.insertInto('hardware_services').values(holder).execute()
      for (const [index, { id }] of units.entries()) {
        await db.updateTable('inventory_units').set({ status: 'allocated' }).where('id', '=', id).execute()
        const own = count > 1 ? `node${index + 1}.${hostname}` : (hostname ?? '')
        await db
          .insertInto('allocations')
          .values({ ...holder, unit_id: id, hostname: own })
          .execute()
      }
    })

  const [purchase] = await placeOrder(work, {
    clientId: actor.clientId,
    brandId: shop.brand.id,
    items: [{ ...item, nickname: hostname ?? name, locationId, reserve }],
    discountCode: body.discount_code,
    methodId: body.creditcard_id,
    expectedTotal: body.expected_total,
  })
  call.note({ order_id: purchase.order_id, service_id: purchase.service_id })
  return purchase
}
