import { sql, type RawBuilder } from 'kysely'
import { staffIn, type Access } from '#shared/access.ts'
import type { QueueKind } from '../contract.ts'

interface Queue {
  access: Access
  /** The screen where it is worked off. */
  path: string
  /** What follows `from` in a query for its rows. */
  rows: (now: Date) => RawBuilder<unknown>
}

export const queues: Record<QueueKind, Queue> = {
  tickets: {
    access: staffIn('support'),
    path: '/staff/tickets',
    rows: () => sql`tickets where status = 'open' and respond_by is not null`,
  },
  'work-orders': {
    access: staffIn('operations'),
    path: '/staff/work-orders',
    rows: () => sql`work_orders where stage not in ('done', 'cancelled')`,
  },
  payouts: {
    access: staffIn('billing'),
    path: '/staff/partners/payouts',
    rows: () => sql`payouts where status = 'pending'`,
  },
}
