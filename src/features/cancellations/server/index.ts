import { paginate } from '#platform/db/paginate.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import * as calls from '../contract.ts'
import { endService, questionsSetting, readQuestions, revoke, scheduleCancellation } from './cancel.ts'

export { endCancelledServices, endService } from './cancel.ts'

export const cancellations: ServerFeature = {
  routes: [
    route(calls.getCancellationQuestions, async ({ work }) => ({
      questions: (await readQuestions(work)).map((one) => ({ ...one, option_labels: one.options })),
    })),
    route(calls.cancelService, scheduleCancellation),
    route(calls.revokeCancellation, revoke),
    route(calls.deleteService, ({ work, params }) => endService(work, params.id)),
    route(calls.setCancellationQuestions, ({ work, body }) =>
      questionsSetting.write(work.db, body.questions).then(() => null),
    ),
    route(calls.listCancellations, ({ work, query }) =>
      paginate(
        work.db.selectFrom('service_cancellations').selectAll(),
        query,
        { fields: { id: 'id', scheduled_date: 'scheduled_date' }, sortBy: 'id', sortOrder: 'DESC' },
        (row) => row,
      ),
    ),
  ],
}
