import { sql, type RawBuilder } from 'kysely'
import { findMatters } from '#features/billing/server/index.ts'
import { needsStaff } from '#features/failures/server/index.ts'
import type { Work } from '#platform/work.ts'
import { staffIn, type Access } from '#shared/access.ts'
import { dateOf } from '#shared/calendar.ts'
import type { QueueKind } from '../contract.ts'

interface Queue {
  access: Access
  /** The screen where it is worked off. */
  path: string
  /** What follows `from` in a query for its rows, or their number. */
  rows: (work: Work) => RawBuilder<unknown> | Promise<number>
}

export const queues: Record<QueueKind, Queue> = {
  'order-reviews': {
    access: staffIn('billing'),
    path: '/staff/order-reviews',
    rows: () => sql`order_reviews where status = 'pending'`,
  },
  'billing-matters': {
    access: staffIn('billing'),
    path: '/staff/billing',
    rows: async (work) => (await findMatters(work)).filter(({ kind }) => kind !== 'tax-exemption').length,
  },
  'tax-exemptions': {
    access: staffIn('billing'),
    path: '/staff/tax-exemptions?status=pending',
    rows: () => sql`tax_exemptions where status = 'pending'`,
  },
  'overdue-invoices': {
    access: staffIn('billing'),
    path: '/staff/invoices?status=overdue',
    rows: ({ now }) => sql`invoices where status = 'open' and due_date < ${dateOf(now)}`,
  },
  'failed-tasks': {
    access: staffIn('operations'),
    path: '/staff/failures',
    rows: () => sql`tasks where ${needsStaff}`,
  },
  'failed-jobs': {
    access: staffIn('operations'),
    path: '/staff/failures/jobs',
    rows: () => sql`jobs where failed_at is not null`,
  },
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
