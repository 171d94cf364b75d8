import { accountSettingsOf } from '#features/account-settings/server/index.ts'
import { billingAddress } from '#features/addresses/server/index.ts'
import { clientDues } from '#features/invoices/server/index.ts'
import { accountBalance } from '#features/ledger/server/index.ts'
import { reverseDnsFlags } from '#features/reverse-dns/server/index.ts'
import { summarizeServices } from '#features/services/server/index.ts'
import { exemptionOf } from '#features/tax/server/index.ts'
import { countOpenTickets, supportTierOf } from '#features/tickets/server/index.ts'
import type { Member } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { allows, can } from '#shared/access.ts'
import { toDecimal } from '#shared/money.ts'
import type { Resource } from '#shared/permissions.ts'
import type { Client } from '../contract.ts'

export async function describeClient({ work, actor }: { work: Work; actor: Member }): Promise<Client> {
  const client = await work.db
    .selectFrom('clients')
    .selectAll()
    .where('id', '=', actor.clientId)
    .executeTakeFirstOrThrow()
  const { id, currency, payment_type } = client
  const reads = (resource: Resource): boolean => allows(can('read', resource), actor)
  const money = (minor: number): string => toDecimal(minor, currency)
  const services = await summarizeServices(work, id)
  const dues = reads('invoices') ? await clientDues(work, id) : null
  return {
    ...client,
    pin: reads('account') ? (await accountSettingsOf(work, id)).pin : null,
    support_tier: await supportTierOf(work, id),
    open_ticket_count: reads('tickets') ? await countOpenTickets(work, id) : null,
    start_date: Math.floor(client.created_at.getTime() / 1000),
    affiliate_info: { is_affiliate: client.affiliate_level !== null, level: client.affiliate_level },
    billing: dues && {
      currency,
      payment_type,
      amount_due: money(dues.due),
      amount_overdue: money(dues.overdue),
      credit_amount: money(-(await accountBalance(work, id, 'customer_credit'))),
      address: reads('addresses') ? await billingAddress(work, id) : null,
    },
    tax_exempt: reads('account') ? await exemptionOf(work, id) : null,
    reverse_dns: reads('dns') ? await reverseDnsFlags(work, id) : null,
    mrc: dues && money(services.monthly),
    service_counts: reads('services') ? services.counts : {},
  }
}
