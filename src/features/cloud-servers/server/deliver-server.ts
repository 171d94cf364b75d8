import { notifyClient } from '#features/notifications/server/index.ts'
import {
  attachTask,
  completeOrder,
  deliverySchema,
  deliveryWanted,
  takePayment,
  type Delivery,
} from '#features/orders/server/index.ts'
import { lockService } from '#features/services/server/index.ts'
import { defineTask } from '#platform/tasks/task.ts'
import type { Work } from '#platform/work.ts'
import { serverScreenPath, serverType } from '../contract.ts'
import { t } from './messages.ts'
import { loadServer, serverLane, updateServer } from './server-row.ts'
import { steps } from './steps.ts'

async function handOver(work: Work, delivery: Delivery): Promise<void> {
  const { serviceId, clientId } = delivery
  if (!(await completeOrder(work, delivery))) return
  await updateServer(work, serviceId, { measured_at: work.now })
  const { hostname, addresses } = await loadServer(work, serviceId)
  const { brand_id: brandId } = await lockService(work, serviceId)
  await notifyClient(work, { clientId, brandId, about: 'services' }, ({ link }) => ({
    subject: t('readySubject', { hostname }),
    text: t('readyText', { ip: addresses[0]?.ip ?? '', link: link(serverScreenPath(serviceId)) }),
  }))
}

export const deliverServer = defineTask<Delivery>({
  action: 'cloud-servers.deliver',
  resource: 'services',
  input: deliverySchema,
  steps: [
    takePayment,
    steps.create,
    steps.start,
    {
      name: 'hand-over',
      title: t('step.handOver'),
      deadlineSeconds: 30,
      run: ({ transact }, delivery) => transact((work) => handOver(work, delivery)),
    },
  ],
})

export const deliverOrderedServers = deliveryWanted.on(async (work, { type, delivery }) => {
  const { serviceId, clientId, orderId } = delivery
  const ordered = work.db.selectFrom('cloud_servers').select('hostname').where('service_id', '=', serviceId)
  const server = type === serverType && (await ordered.executeTakeFirst())
  if (!server) return
  const start = {
    clientId,
    title: t('task.deliver', server),
    input: delivery,
    lane: serverLane(serviceId),
    serviceId,
  }
  await attachTask(work, orderId, await deliverServer.start(work, start))
})
