import { sql, type SelectQueryBuilder } from 'kysely'
import { lockLocation, requireLocation } from '#features/hypervisors/server/index.ts'
import { lockService } from '#features/services/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import type { Tables } from '#platform/db/tables.ts'
import { route, type BeforeTransaction, type Call, type Route } from '#platform/http/route.ts'
import type { Controller } from '#platform/ports/ipmi.ts'
import type { Work } from '#platform/work.ts'
import { conflict, invalid, notFound } from '#shared/api/errors.ts'
import { addUnit, listUnits, setIpmiAgent, swapUnit, updateUnit, type Unit } from '../contract.ts'
import { connectIpmi, findAllocations } from './allocations.ts'
import { announceHardware } from './work-orders.ts'

function selectUnits({ db }: Work): SelectQueryBuilder<Tables, 'inventory_units', Unit> {
  return db
    .selectFrom('inventory_units')
    .select(['id', 'label', 'package_id', 'location_id', 'main_ip', 'link_status', 'status'])
    .select([
      sql<boolean>`sealed_controller is not null`.as('has_controller'),
      sql<string>`(select name from packages where id = package_id)`.as('package'),
      sql<string>`(select location from locations where id = location_id)`.as('location'),
      sql<string | null>`(select name from allocations join clients on clients.id = client_id
        where unit_id = inventory_units.id)`.as('client'),
    ])
}

async function loadUnit(work: Work, id: number): Promise<Unit> {
  const unit = await selectUnits(work).where('id', '=', id).forUpdate().executeTakeFirst()
  if (!unit) throw notFound('unit')
  return unit
}

/** Answers with the controller sealed, once it has told its power. */
async function checkController(
  call: BeforeTransaction,
  locationId: number,
  controller: Controller,
): Promise<string> {
  const agent = await call.transact(({ db }) =>
    db.selectFrom('ipmi_agents').selectAll().where('location_id', '=', locationId).executeTakeFirst(),
  )
  if (!agent) throw invalid({ 'controller.host': 'This location has no IPMI agent yet' })
  try {
    await connectIpmi(call.platform, agent.sealed_address).readChassisPower(
      controller,
      AbortSignal.timeout(25_000),
    )
  } catch (error) {
    throw invalid({
      'controller.host': `The controller could not be asked: ${error instanceof Error ? error.message : ''}`,
    })
  }
  return call.platform.secrets.seal(JSON.stringify(controller))
}

async function saveUnit(
  { work, body }: Call<typeof addUnit>,
  sealed_controller: string | null,
): Promise<Unit> {
  const { label, package_id, location_id, main_ip } = body
  await requireLocation(work, location_id)
  const offer = await work.db
    .selectFrom('packages')
    .selectAll()
    .where('id', '=', package_id)
    .executeTakeFirst()
  if (!offer?.inventory_units)
    throw invalid({ package_id: 'Choose a package that has machines or rack space' })
  await lockLocation(work, location_id)
  const { rows: holders } = await sql`select from ip_addresses where ip = ${main_ip}
    union all select from pool_addresses where ip = ${main_ip}::text::inet
    union all select from inventory_units where main_ip = ${main_ip}`.execute(work.db)
  if (holders.length > 0) throw invalid({ main_ip: 'An account or another unit has this address' })
  const added = await work.db
    .insertInto('inventory_units')
    .values({ label, package_id, location_id, main_ip, sealed_controller })
    .onConflict((same) => same.doNothing())
    .returning('id')
    .executeTakeFirst()
  if (!added) throw invalid({ label: 'Another unit has this label' })
  return loadUnit(work, added.id)
}

async function changeUnit(
  { work, params, body, note }: Call<typeof updateUnit>,
  sealed_controller: string | null | undefined,
): Promise<Unit> {
  const unit = await loadUnit(work, params.id)
  if (body.status && unit.status === 'allocated')
    throw conflict('unit_allocated', `${unit.client} has this unit.`)
  const changes = { status: body.status ?? unit.status, link_status: body.link_status ?? unit.link_status }
  await work.db
    .updateTable('inventory_units')
    .set({ ...changes, sealed_controller })
    .where('id', '=', unit.id)
    .execute()
  note(changes)
  return loadUnit(work, unit.id)
}

async function swap({ work, params, body, attribute, note }: Call<typeof swapUnit>): Promise<null> {
  const [found] = await findAllocations(work, 'id', params.id)
  if (found) await lockService(work, found.service_id)
  const [allocation] = await findAllocations(work, 'id', params.id)
  if (!allocation) throw notFound('allocation')
  if (allocation.status !== 'pending') throw conflict('delivered', 'This service has been delivered already.')
  const [old, unit] = [await loadUnit(work, allocation.unit_id), await loadUnit(work, body.unit_id)]
  if (
    unit.status !== 'in_stock' ||
    unit.package_id !== old.package_id ||
    unit.location_id !== old.location_id
  )
    throw invalid({ unit_id: `Choose a ${old.package} that is in stock in ${old.location}` })
  await work.db.updateTable('inventory_units').set({ status: 'in_stock' }).where('id', '=', old.id).execute()
  await work.db
    .updateTable('inventory_units')
    .set({ status: 'allocated' })
    .where('id', '=', unit.id)
    .execute()
  await work.db.updateTable('allocations').set(body).where('id', '=', allocation.id).execute()
  await announceHardware(work, allocation.client_id)
  attribute({ clientId: allocation.client_id })
  note(body)
  return null
}

export const inventoryRoutes: Route[] = [
  route(listUnits, ({ work, query }) => {
    const fields = {
      id: 'id',
      label: 'label',
      status: 'status',
      package_id: 'package_id',
      location_id: 'location_id',
    }
    return paginate(selectUnits(work), query, { fields, sortBy: 'label', sortOrder: 'ASC' }, (unit) => unit)
  }),
  route(addUnit, {
    prepare: async ({ body, ...call }) =>
      body.controller ? checkController(call, body.location_id, body.controller) : null,
    handle: saveUnit,
  }),
  route(updateUnit, {
    async prepare({ body: { controller }, params, ...call }) {
      if (!controller) return controller
      return checkController(
        call,
        (await call.transact((work) => loadUnit(work, params.id))).location_id,
        controller,
      )
    },
    handle: changeUnit,
  }),
  route(swapUnit, swap),
  route(setIpmiAgent, async ({ work, params, body }) => {
    await requireLocation(work, params.id)
    const agent = { driver: body.driver, sealed_address: work.secrets.seal(JSON.stringify(body)) }
    await work.db
      .insertInto('ipmi_agents')
      .values({ ...agent, location_id: params.id })
      .onConflict((existing) => existing.column('location_id').doUpdateSet(agent))
      .execute()
    return null
  }),
]
