import { sql } from 'kysely'
import { pageOfServices, readService } from '#features/services/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { notFound } from '#shared/api/errors.ts'
import * as calls from '../contract.ts'
import { findAllocations, presentAllocation, readAllocations, readHardware } from './allocations.ts'
import { changeContentDelivery, serviceReactions } from './follow-service.ts'
import { advance, takeHardwareOrders, takeOrder } from './fulfil.ts'
import { inventoryRoutes } from './inventory.ts'
import { buyHardware, describeOffers } from './order-hardware.ts'
import { followUnitJob, rebootTask, startReboot } from './power.ts'
import { loadWorkOrder, presentWorkOrder, selectWorkOrders } from './work-orders.ts'

export { readAllocations, readHardware } from './allocations.ts'

export const hardware: ServerFeature = {
  routes: [
    route(calls.listHardwareOffers, describeOffers),
    route(calls.orderHardware, buyHardware),
    route(calls.getHardware, ({ work, params }) => readHardware(work, params.id)),
    route(calls.setContentDelivery, changeContentDelivery),
    route(calls.rebootAllocation, startReboot),
    route(calls.getAllocation, {
      prepare: (call) => readAllocations(call, 'id', call.params.id),
      handle(_call, [allocation]) {
        if (!allocation) throw notFound('allocation')
        return allocation
      },
    }),
    route(calls.listEnterpriseClouds, async (call) => {
      const page = await pageOfServices(call, sql<boolean>`type = 'enterprise-cloud'`)
      const items = []
      for (const service of page.items) {
        const nodes = (await findAllocations(call.work, 'service_id', service.id)).map(presentAllocation)
        items.push({ ...service, nodes })
      }
      return { ...page, items }
    }),
    route(calls.getEnterpriseCloud, {
      prepare: (call) => readAllocations(call, 'service_id', call.params.id),
      async handle({ work, params }, nodes) {
        const service = await readService(work, params.id)
        if (service.type !== 'enterprise-cloud') throw notFound('enterprise cloud')
        return { ...service, nodes }
      },
    }),
    route(calls.listWorkOrders, ({ work, query }) =>
      paginate(
        selectWorkOrders(work).where('stage', 'in', query['filter[stage]'] ? calls.stages : calls.openStages),
        query,
        {
          fields: { id: 'work_orders.id', stage: 'stage', summary: 'summary' },
          sortBy: 'id',
          sortOrder: 'ASC',
        },
        presentWorkOrder,
      ),
    ),
    route(calls.getWorkOrder, async ({ work, params }) =>
      presentWorkOrder(await loadWorkOrder(work, params.id)),
    ),
    route(calls.advanceWorkOrder, advance),
    ...inventoryRoutes,
  ],
  jobs: [takeOrder, rebootTask, followUnitJob],
  reactions: [takeHardwareOrders, ...serviceReactions],
}
