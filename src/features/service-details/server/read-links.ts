import { hostingTypeOf, type Service } from '#features/services/contract.ts'
import { getPlanUsage } from '#features/site-logs/contract.ts'
import type { Work } from '#platform/work.ts'
import { fillPath, type Output } from '#shared/api/endpoint.ts'
import type { getServiceLegacy } from '../contract.ts'

type Links = Pick<Output<typeof getServiceLegacy>, 'domain' | 'apm' | 'paypal_subscription'>

export async function readLinks({ db }: Work, { id, type, auto_renew }: Service): Promise<Links> {
  const domain = await db
    .selectFrom('domains')
    .select(['id', 'unicode_name as identity'])
    .where('service_id', '=', id)
    .executeTakeFirst()
  const agreement = await db
    .selectFrom('services')
    .innerJoin('clients', 'clients.id', 'services.client_id')
    .innerJoin('payment_methods', 'payment_methods.client_id', 'clients.id')
    .select('payment_methods.id as paypal_account_id')
    .where('services.id', '=', id)
    .where((row) => row.and({ payment_type: 'paypal', kind: 'paypal', is_primary: true }))
    .executeTakeFirst()
  return {
    domain: domain ?? null,
    apm: hostingTypeOf(type) ? { storage_path: fillPath(getPlanUsage.path, { id }) } : null,
    paypal_subscription: auto_renew && agreement ? agreement : null,
  }
}
