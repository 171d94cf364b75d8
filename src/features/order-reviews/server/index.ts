import { sql } from 'kysely'
import { soldCurrencies } from '#features/billing/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { minorAt } from '#shared/amount-fields.ts'
import { toDecimal } from '#shared/money.ts'
import { decideReview, getRules, listReviews, saveRules } from '../contract.ts'
import { decide, dropCancelledReviews, holdDoubtfulOrders } from './reviews.ts'
import { reviewRules } from './rules.ts'

export { defaultRules, reviewRules } from './rules.ts'

export const orderReviews: ServerFeature = {
  routes: [
    route(listReviews, ({ work, query }) => {
      const select = work.db
        .selectFrom('order_reviews as review')
        .innerJoin('invoices', 'invoices.id', 'review.invoice_id')
        .innerJoin('clients', 'clients.id', 'review.client_id')
        .leftJoin('users', 'users.id', 'review.decided_by')
        .selectAll('review')
        .select([
          'clients.name as client_name',
          'invoices.description',
          'invoices.total',
          'invoices.currency',
        ])
        .select([
          sql<string | null>`first_name || ' ' || last_name`.as('decider'),
          sql<string>`coalesce(bill_to ->> 'country', '')`.as('country'),
          sql<boolean>`invoices.status = 'paid'`.as('is_paid'),
        ])
      const waitingFirst = sql`case when review.status = 'pending' then 1e10 - review.id else review.id end`
      const fields = { id: query.sortBy ? 'review.id' : waitingFirst, status: 'review.status' }
      return paginate(select, query, { fields, sortBy: 'id', sortOrder: 'DESC' }, (row) => ({
        ...row,
        total: toDecimal(row.total, row.currency),
        decided_by: row.decider,
        created_at: row.created_at.toISOString(),
      }))
    }),
    route(decideReview, decide),
    route(getRules, async ({ work }) => {
      const rules = await reviewRules.read(work.db)
      const currencies = new Set([...(await soldCurrencies(work)), ...Object.keys(rules.largest_orders)])
      return { ...rules, currencies: [...currencies] }
    }),
    route(saveRules, async ({ work, body, note }) => {
      const limits = Object.entries(body.largest_orders).flatMap(([currency, text]): [string, string][] => {
        const minor = text === '' ? 0 : minorAt(`largest_orders.${currency}`, text, currency, 0)
        return minor === 0 ? [] : [[currency, toDecimal(minor, currency)]]
      })
      const rules = { ...body, largest_orders: Object.fromEntries(limits) }
      await reviewRules.write(work.db, rules)
      note({
        ...rules,
        largest_orders: limits.map((limit) => limit.join(' ')),
        email_domains: rules.email_domains.length,
      })
      return rules
    }),
  ],
  reactions: [holdDoubtfulOrders, dropCancelledReviews],
}
