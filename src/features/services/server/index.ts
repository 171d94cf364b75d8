import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import * as calls from '../contract.ts'
import { updateService } from './add-service.ts'
import { changeAutoRenew, setStatusAsStaff } from './lifecycle.ts'
import { pageOfServices, readService } from './read-services.ts'

export { addService, saveServiceAddon, updateService } from './add-service.ts'
export { allowsStencils, allowance, hasSafeHarbor, termAmount } from './allowances.ts'
export { allowancesChanged, serviceResumed, serviceSuspended, serviceTerminated } from './events.ts'
export {
  activateService,
  announce,
  lockService,
  resumeService,
  suspendService,
  terminateService,
  type ServiceRecord,
} from './lifecycle.ts'
export { pageOfServices, readService } from './read-services.ts'
export { startPeriods } from './start-periods.ts'
export { summarizeServices } from './summarize-services.ts'

export const services: ServerFeature = {
  routes: [
    route(calls.listServices, (call) => pageOfServices(call)),
    route(calls.listServicesLegacy, ({ query, ...call }) =>
      pageOfServices({ ...call, query: { ...query, 'filter[type]': query['filter[type]'] ?? query.type } }),
    ),
    route(calls.getService, ({ work, params }) => readService(work, params.id)),
    route(calls.renameService, async ({ work, params, body }) => {
      await updateService(work, params.id, body)
      return readService(work, params.id)
    }),
    route(calls.setAutoRenew, async ({ work, params, body, note }) => {
      await changeAutoRenew(work, params.id, body.auto_renew)
      note(body)
      return readService(work, params.id)
    }),
    route(calls.setServiceStatus, async ({ work, params, body, attribute, note }) => {
      attribute({ clientId: await setStatusAsStaff(work, params.id, body.status) })
      note(body)
      return readService(work, params.id)
    }),
  ],
}
