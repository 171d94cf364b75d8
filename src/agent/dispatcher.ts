import type { WebHost } from '#platform/ports/web-host.ts'
import { readCall, type Operation } from './protocol.ts'
import { createQueues } from './system/queues.ts'

export interface Dispatcher<Driver = WebHost> {
  call: <Args extends unknown[], Reply>(
    operation: Operation<Args, Reply, Driver>,
    given: unknown[],
  ) => Promise<Reply>
  /** Lets running changes finish, and fails the calls that have not begun. */
  close: () => Promise<void>
}

/** Stands before a driver, which may then assume checked arguments and one change to a site at a time. */
export function createDispatcher<Driver>(driver: Driver): Dispatcher<Driver> {
  const queues = createQueues()
  let closed = false
  return {
    async call(operation, given) {
      const { args, signal } = readCall(operation.args, given)
      const run = (): ReturnType<typeof operation.run> => {
        signal?.throwIfAborted()
        if (closed) throw new Error('The host is shutting down.')
        return operation.run(driver, args)
      }
      return operation.changes ? queues.run(operation.changes(args), run) : run()
    },
    async close() {
      closed = true
      await queues.idle()
    },
  }
}
