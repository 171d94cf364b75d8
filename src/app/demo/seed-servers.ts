import { setMeter, addServerPackage } from '#features/catalog/contract.ts'
import { orderServer, stopServer, takeSnapshot } from '#features/cloud-servers/contract.ts'
import {
  addUnit,
  advanceWorkOrder,
  orderHardware,
  setIpmiAgent,
  updateUnit,
} from '#features/hardware/contract.ts'
import { addHypervisor, addImage, addPool } from '#features/hypervisors/contract.ts'
import type { Db } from '#platform/db/tables.ts'
import type { Written } from '#shared/api/endpoint.ts'
import { DemoVisitor } from './demo-visitor.ts'
import { demoEmails } from './logins.ts'
import type { Demo } from './open-demo.ts'
import type { Happening } from './story.ts'

type Offer = [
  label: string,
  name: string,
  cpu: number,
  ramGb: number,
  diskGb: number,
  trafficTb: number,
  dollars: number,
]

const sizes: Offer[] = [
  ['vm.1gb', 'Cloud 1 GB', 1, 1, 25, 1, 6],
  ['vm.2gb', 'Cloud 2 GB', 1, 2, 50, 2, 12],
  ['vm.4gb', 'Cloud 4 GB', 2, 4, 80, 4, 24],
  ['vm.8gb', 'Cloud 8 GB', 4, 8, 160, 5, 48],
  ['vm.16gb', 'Cloud 16 GB', 6, 16, 320, 8, 96],
]

const hardware = [
  {
    type: 'dedicated',
    units: 1,
    stock: 4,
    offer: ['metal.16', 'Metal 16', 16, 64, 1920, 20, 189],
    text: 'A whole machine, with two mirrored NVMe disks',
  },
  {
    type: 'colocation',
    units: 1,
    stock: 2,
    offer: ['colo.2u', 'Rack space, 2U', 0, 0, 0, 10, 89],
    text: 'Your own machine on our power and network',
  },
  {
    type: 'enterprise-cloud',
    units: 3,
    stock: 3,
    offer: ['enterprise.3', 'Private cloud, 3 nodes', 96, 768, 11_520, 50, 1490],
    text: 'Three machines that only you use',
  },
  {
    type: 'generic',
    units: 0,
    stock: 0,
    offer: ['care.monitoring', 'Managed monitoring', 0, 0, 0, 0, 29],
    text: 'Our staff watch your servers day and night',
  },
] as const

// The addresses are from the ranges that are kept for documentation.
const places = [
  { code: 'us-east', v4: '198.51.100', v6: '2001:db8:100' },
  { code: 'eu-west', v4: '203.0.113', v6: '2001:db8:200' },
]

const images = [
  ['Debian', '12', 'debian-12.qcow2'],
  ['Ubuntu', '24.04 LTS', 'ubuntu-24.04.qcow2'],
  ['AlmaLinux', '9', 'almalinux-9.qcow2'],
  ['Rocky Linux', '9', 'rocky-9.qcow2'],
] as const

async function idOf(db: Db, kind: 'package' | 'location', key: string): Promise<number> {
  const found =
    kind === 'package'
      ? db.selectFrom('packages').select('id').where('label', '=', key).executeTakeFirstOrThrow()
      : db.selectFrom('locations').select('id').where('location_code', '=', key).executeTakeFirstOrThrow()
  return (await found).id
}

function terms([label, name, cpu, ram, disk, traffic, dollars]: Readonly<Offer>): Omit<
  Written<typeof addServerPackage, 'body'>,
  'type'
> {
  const fees = { currency: 'USD', monthly_fee: dollars, annual_fee: dollars * 10 }
  return { label, name, cpu, ram: ram * 1024, disk: disk * 1024, bandwidth: traffic * 1024 * 1024, ...fees }
}

async function offerAddon(
  db: Db,
  packageIds: number[],
  dollars: number,
  [identity, name, description, class_type, amount]: [string, string, string, string, number],
): Promise<void> {
  const addon = db.insertInto('addons').values({ identity, name, description, class_type, amount })
  const { id } = await addon.returning('id').executeTakeFirstOrThrow()
  const fees = { addon_id: id, monthly_fee: dollars * 100, annual_fee: dollars * 1000 }
  await db
    .insertInto('package_addons')
    .values(packageIds.map((package_id) => ({ ...fees, package_id })))
    .execute()
}

async function openCloud(db: Db, staff: DemoVisitor): Promise<void> {
  const ids = []
  for (const size of sizes) {
    const { id } = await staff.call(addServerPackage, { ...terms(size), type: 'virt-guest' })
    const meter = {
      metric: 'bandwidth',
      name: 'Outgoing traffic',
      unit: 'GB',
      unit_size: 1024,
      unit_fee: '0.01',
    }
    await staff.call(setMeter, { ...meter, currency: 'USD', aggregation: 'sum' }, { id })
    ids.push(id)
  }
  await offerAddon(db, ids, 5, [
    'server-disk-50',
    '50 GB more disk',
    'It cannot be taken off later',
    'disk',
    50 * 1024,
  ])
  await offerAddon(db, ids, 4, [
    'server-traffic-1',
    '1 TB more traffic',
    'Each month',
    'bandwidth',
    1024 * 1024,
  ])
  for (const [distribution, version, file] of images)
    await staff.call(addImage, { distribution, version, file })
  for (const { code, v4, v6 } of places) {
    const location_id = await idOf(db, 'location', code)
    const name = `sandbox-${code}`
    await staff.call(addHypervisor, { name, location_id, address: { driver: 'sandbox', name } })
    const range = { network: `${v4}.128/25`, gateway: `${v4}.129`, nameservers: ['192.0.2.53'] }
    await staff.call(addPool, { location_id, ...range })
    await staff.call(addPool, {
      location_id,
      network: `${v6}::/64`,
      gateway: `${v6}::1`,
      nameservers: ['2001:db8::53'],
    })
  }
}

async function stockHardware(db: Db, staff: DemoVisitor, location_id: number): Promise<void> {
  await staff.call(setIpmiAgent, { driver: 'sandbox' }, { id: location_id })
  for (const [rack, { type, units, stock, offer, text }] of hardware.entries()) {
    const { id } = await staff.call(addServerPackage, {
      ...terms(offer),
      type,
      inventory_units: units,
      description: text,
    })
    if (type === 'dedicated' || type === 'colocation')
      await offerAddon(db, [id], 25, [
        `hands-${type}`,
        'Remote hands',
        'An hour of our technicians a month',
        'service',
        1,
      ])
    for (let slot = 1; slot <= stock; slot += 1) {
      const host = 60 + rack * 10 + slot
      const unit = await staff.call(addUnit, {
        label: `Demo rack ${rack + 1}, U${slot * 2}`,
        package_id: id,
        location_id,
        main_ip: `198.51.100.${host}`,
        controller:
          type === 'colocation' ? undefined : { host: `192.0.2.${host}`, username: 'demo', password: 'demo' },
      })
      await staff.call(updateUnit, { link_status: 'up' }, { id: unit.id })
    }
  }
}

async function play({ server, platform, worker }: Demo): Promise<void> {
  const { db } = platform.database
  const staff = await new DemoVisitor(server).signIn(demoEmails.staff)
  const owner = await new DemoVisitor(server).signIn(demoEmails.owner)
  const cloud_id = await idOf(db, 'location', 'us-east')
  await openCloud(db, staff)
  await stockHardware(db, staff, cloud_id)

  const order = { cloud_id, os_id: 1, use_password: true }
  const size = (label: string): Promise<number> => idOf(db, 'package', label)
  const hourly = await owner.call(orderServer, {
    ...order,
    hostname: 'build.demo.example',
    package_id: await size('vm.1gb'),
  })
  const yearly = await owner.call(orderServer, {
    ...order,
    hostname: 'app.demo.example',
    package_id: await size('vm.4gb'),
    term: 12,
  })
  const bought = [
    ['metal.16', 'db.demo.example'],
    ['colo.2u', 'storage.demo.example'],
    ['enterprise.3', 'cloud.demo.example'],
    ['care.monitoring', undefined],
    ['metal.16', 'db2.demo.example'],
  ] as const
  for (const [label, hostname] of bought)
    await owner.call(orderHardware, {
      package_id: await size(label),
      term: 12,
      ...(hostname && { hostname, cloud_id }),
    })
  await worker.drain()

  await owner.call(stopServer, {}, { id: hourly.service_id })
  await owner.call(takeSnapshot, { label: 'Fresh install' }, { id: yearly.service_id })
  const [last, ...others] = await db
    .selectFrom('work_orders')
    .select('id')
    .orderBy('service_id', 'desc')
    .execute()
  for (const params of others) await staff.call(advanceWorkOrder, { stage: 'done' }, params)
  await staff.call(
    advanceWorkOrder,
    { stage: 'preparing', note: 'Demo note: the disks are being installed.' },
    last,
  )
}

export const serverStory: Happening[] = [{ daysAgo: 2, play }]
