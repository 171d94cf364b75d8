import type { ServerFeature } from '#platform/feature.ts'
import { jobRoutes } from './jobs.ts'
import { taskRoutes } from './tasks.ts'

export { needsStaff } from './tasks.ts'

export const failures: ServerFeature = { routes: [...taskRoutes, ...jobRoutes] }
