import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import * as api from '../contract.ts'
import { blacklistRoutes } from './blacklist-routes.ts'
import { catalogueRoutes } from './catalogue-routes.ts'
import { detectTask } from './detect-patches.ts'
import { describe, estimate, setEnrolled } from './enrolment.ts'
import { pageOfHistory } from './history.ts'
import { malwareRoutes } from './malware-routes.ts'
import { patchRoutes } from './patch-routes.ts'
import { patchTask } from './patch-site.ts'
import { quarantineTask } from './quarantine.ts'
import { detectJob, roundSchedule } from './rounds.ts'
import { ruleRoutes } from './rule-routes.ts'
import { scanJob, scanTask } from './scan-site.ts'
import { stagingRoutes } from './staging-routes.ts'

export const safeHarbor: ServerFeature = {
  routes: [
    route(api.getSafeHarbor, ({ work, params }) => describe(work, params.id)),
    route(api.estimateSafeHarbor, ({ work, params }) => estimate(work, params.id)),
    route(api.enrol, (call) => setEnrolled(call, true, call.body.expected_total)),
    route(api.leave, (call) => setEnrolled(call, false)),
    route(api.listHistory, pageOfHistory),
    ...patchRoutes,
    ...malwareRoutes,
    ...blacklistRoutes,
    ...stagingRoutes,
    ...catalogueRoutes,
    ...ruleRoutes,
  ],
  jobs: [detectJob, detectTask, patchTask, quarantineTask, scanJob, scanTask, roundSchedule],
}
