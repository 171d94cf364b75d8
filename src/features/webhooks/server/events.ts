import { sql } from 'kysely'
import { clientRegistered } from '#features/accounts/server/index.ts'
import {
  invoiceCredited,
  invoiceIssued,
  invoicePaid,
  invoiceVoided,
} from '#features/invoices/server/index.ts'
import { orderPlaced } from '#features/orders/server/index.ts'
import { paymentReceived, paymentReturned } from '#features/payments/server/index.ts'
import {
  allowancesChanged,
  serviceResumed,
  serviceSuspended,
  serviceTerminated,
} from '#features/services/server/index.ts'
import { commentPosted } from '#features/tickets/server/index.ts'
import type { DomainEvent, Reaction } from '#platform/events.ts'
import { taskEnded } from '#platform/tasks/task-ended.ts'
import { asSystem } from '#platform/work.ts'
import { toDecimal } from '#shared/money.ts'
import type { EventType } from '../contract.ts'
import { queueEvent } from './deliver.ts'

/** Outside programs rely on these fields, so each is named here and no event's own payload is passed on. */
function forward<Payload extends { clientId: number }>(
  event: DomainEvent<Payload>,
  typeOf: EventType | ((payload: Payload) => EventType),
  fields: (payload: Payload) => object,
): Reaction {
  return event.on(async (work, payload) => {
    const type = typeof typeOf === 'string' ? typeOf : typeOf(payload)
    const data = { client_id: payload.clientId, ...fields(payload) }
    await asSystem(work, (system) =>
      queueEvent(system, sql`is_enabled and ${type} = any(events)`, type, data),
    )
  })
}

const invoice = ({ invoiceId }: { invoiceId: number }): object => ({ invoice_id: invoiceId })
const service = ({ serviceId, type }: { serviceId: number; type: string }): object => ({
  service_id: serviceId,
  service_type: type,
})
const payment = (paid: {
  paymentId: number
  invoiceId: number
  amount: number
  currency: string
}): object => ({
  ...invoice(paid),
  payment_id: paid.paymentId,
  amount: toDecimal(paid.amount, paid.currency),
  currency: paid.currency,
})

export const forwardEvents: Reaction[] = [
  forward(clientRegistered, 'customer.registered', () => ({})),
  forward(orderPlaced, 'order.placed', invoice),
  forward(invoiceIssued, 'invoice.issued', invoice),
  forward(invoicePaid, 'invoice.paid', invoice),
  forward(invoiceVoided, 'invoice.voided', invoice),
  forward(invoiceCredited, 'invoice.credited', (note) => ({
    ...invoice(note),
    credit_note_id: note.creditNoteId,
  })),
  forward(paymentReceived, 'payment.received', payment),
  forward(paymentReturned, 'payment.returned', payment),
  forward(allowancesChanged, 'service.changed', service),
  forward(serviceSuspended, 'service.suspended', service),
  forward(serviceResumed, 'service.resumed', service),
  forward(serviceTerminated, 'service.terminated', service),
  forward(
    taskEnded,
    ({ status }) => `task.${status}`,
    ({ uuid, action, siteId, serviceId }) => ({
      task_uuid: uuid,
      action,
      site_id: siteId,
      service_id: serviceId,
    }),
  ),
  forward(
    commentPosted,
    ({ isFirst }) => (isFirst ? 'ticket.opened' : 'ticket.replied'),
    ({ ticketId, byStaff }) => ({ ticket_id: ticketId, by_staff: byStaff }),
  ),
]
