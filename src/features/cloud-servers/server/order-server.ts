import { randomBytes } from 'node:crypto'
import { shopFor } from '#features/catalog/server/index.ts'
import type { Size } from '#features/hypervisors/contract.ts'
import {
  chooseImage,
  findFreeAddress,
  hasRoom,
  lockLocation,
  openHypervisors,
  takeAddresses,
} from '#features/hypervisors/server/index.ts'
import type { Purchase } from '#features/orders/contract.ts'
import { chooseItem, placeOrder } from '#features/orders/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import { asSystem, type Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import { sum } from '#shared/money.ts'
import { serversPerAccount, serverType, type listServerLocations, type orderServer } from '../contract.ts'
import { chooseKeys, replacePassword } from './root-login.ts'

/** 06 marks an address that no maker has. */
const randomMac = (): string => `06${randomBytes(5).toString('hex').replace(/../g, ':$&')}`

async function refuseTooMany({ db }: Work, clientId: number): Promise<void> {
  const held = db.selectFrom('cloud_servers').select('service_id').where('client_id', '=', clientId)
  if ((await held.where('removed_at', 'is', null).execute()).length >= serversPerAccount)
    throw conflict('too_many_servers', `An account can have ${serversPerAccount} cloud servers.`)
}

export async function buyServer(call: Call<typeof orderServer>): Promise<Purchase> {
  const { work, actor, body } = call
  const { cloud_id: locationId, hostname, term } = body
  const shop = await shopFor(call)
  const item = await chooseItem(work, shop, {
    packageId: body.package_id,
    addonIds: body.addon_ids,
    term: term ?? 1,
  })
  const { offer } = item
  if (offer.type !== serverType) throw invalid({ package_id: `${offer.name} is no cloud server` })
  if (!term && body.discount_code)
    throw invalid({ discount_code: 'A discount needs a term, not hourly billing' })
  const moreDisk = sum(
    item.addons.filter((addon) => addon.class_type === 'disk').map((addon) => addon.amount),
  )
  const size: Size = { cpu: offer.cpu, ram: offer.ram, disk: offer.disk + moreDisk }
  const image = await chooseImage(work, body.os_id, size.disk)
  const ssh_keys = await chooseKeys(work, actor.clientId, body)
  const place = await work.db
    .selectFrom('locations')
    .selectAll()
    .where('id', '=', locationId)
    .executeTakeFirst()
  if (!place) throw invalid({ cloud_id: 'There is no such location' })

  // It runs in the order's own transaction, so a refusal leaves no invoice to charge.
  const reserve = (service_id: number): Promise<void> =>
    asSystem(work, async (system) => {
      const holder = { service_id, client_id: actor.clientId }
      const refusal = (code: string, lack: string): Error => conflict(code, `${lack} Nothing was charged.`)
      await refuseTooMany(system, actor.clientId)
      await lockLocation(system, locationId)
      const roomy = (await openHypervisors(system, locationId)).filter((host) => hasRoom(host, size))
      if (roomy.length === 0)
        throw refusal('no_room', `${place.location} has no room for ${offer.name} just now.`)
      const host = roomy.find(({ images }) => images.includes(image.file))
      if (!host)
        throw refusal(
          'no_room',
          `${place.location} has no host with ${image.identity} and room for ${offer.name}.`,
        )
      if (!(await takeAddresses(system, locationId, holder)))
        throw refusal('no_address', `${place.location} has no IPv4 address left.`)
      await system.db
        .insertInto('cloud_servers')
        .values({
          ...holder,
          ...size,
          hypervisor_id: host.id,
          image_id: image.id,
          mac: randomMac(),
          hostname,
          ssh_keys,
        })
        .execute()
      await replacePassword(system, service_id, body.use_password)
    })

  const [purchase] = await placeOrder(work, {
    clientId: actor.clientId,
    brandId: shop.brand.id,
    items: [{ ...item, hourly: !term, nickname: hostname, locationId, reserve }],
    discountCode: body.discount_code,
    methodId: body.creditcard_id,
    expectedTotal: body.expected_total,
  })
  call.note({ order_id: purchase.order_id, service_id: purchase.service_id })
  return purchase
}

export async function describeLocations(work: Work): Promise<Output<typeof listServerLocations>> {
  const { db } = work
  const open = await openHypervisors(work)
  const sizes = await db.selectFrom('packages').selectAll().where('type', '=', serverType).execute()
  const images = await db.selectFrom('os_images').selectAll().where('is_offered', '=', true).execute()
  const described = []
  for (const location of await db.selectFrom('locations').selectAll().orderBy('id').execute()) {
    const hosts = open.filter((host) => host.location_id === location.id)
    if (hosts.length === 0) continue
    const hasAddress = (await findFreeAddress(work, location.id, 4)) !== undefined
    described.push({
      ...location,
      is_sandbox: hosts.some(({ driver }) => driver === 'sandbox'),
      package_ids: sizes
        .filter((size) => hasAddress && hosts.some((host) => hasRoom(host, size)))
        .map(({ id }) => id),
      os_ids: images
        .filter(({ file }) => hosts.some((host) => host.images.includes(file)))
        .map(({ id }) => id),
    })
  }
  return described
}
