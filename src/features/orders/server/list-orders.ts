import { sql } from 'kysely'
import { amountDue, shownStatus } from '#features/invoices/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import type { Call } from '#platform/http/route.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { toDecimal } from '#shared/money.ts'
import type { listOrders } from '../contract.ts'

export function pageOfOrders({
  work,
  actor,
  query,
}: Call<typeof listOrders>): Promise<Output<typeof listOrders>> {
  const domain = sql<
    string | null
  >`(select coalesce(client_domain, temp_domain) from sites where id = orders.site_id)`
  return paginate(
    work.db
      .selectFrom('orders')
      .innerJoin('invoices', 'invoices.id', 'orders.invoice_id')
      .innerJoin('services', 'services.id', 'orders.service_id')
      .innerJoin('packages', 'packages.id', 'services.package_id')
      .selectAll('orders')
      .select([
        'invoices.description as identity',
        'invoices.total',
        'invoices.tax',
        'invoices.currency',
        'invoices.full_id',
      ])
      .select(['services.package_id', 'packages.name', 'packages.label as package_label'])
      .select([shownStatus(work.now).as('invoice_status'), amountDue.as('due'), domain.as('service_host')])
      .where('orders.client_id', '=', actor.clientId),
    query,
    {
      fields: {
        id: 'orders.id',
        order_date: 'orders.created_at',
        status: 'orders.status',
        service_id: 'orders.service_id',
      },
      sortBy: 'order_date',
      sortOrder: 'DESC',
    },
    (row) => ({
      ...row,
      order_date: row.created_at.toISOString(),
      total: toDecimal(row.total, row.currency),
      package: { id: row.package_id, name: row.name },
      invoice: {
        id: row.invoice_id,
        full_id: row.full_id,
        status: row.invoice_status,
        due: toDecimal(row.due, row.currency),
        tax: toDecimal(row.tax, row.currency),
      },
    }),
  )
}
