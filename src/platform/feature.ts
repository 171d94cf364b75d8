import type { Reaction } from './events.ts'
import type { Route } from './http/route.ts'
import type { SocketRoute } from './http/sockets.ts'
import type { RunnableJob } from './jobs/job.ts'

/** What a feature's `server/index.ts` hands to `app`. */
export interface ServerFeature {
  routes?: readonly Route[]
  /** Jobs, schedules and tasks. */
  jobs?: readonly RunnableJob[]
  reactions?: readonly Reaction[]
  sockets?: readonly SocketRoute[]
}
