import * as z from 'zod'
import { findOffer, shopFor } from '#features/catalog/server/index.ts'
import {
  attachTask,
  chooseItem,
  completeOrder,
  deliverySchema,
  deliveryWanted,
  placeOrder,
  takePayment,
  type Delivery,
} from '#features/orders/server/index.ts'
import { serviceTerminated } from '#features/services/server/index.ts'
import { loadSite, startAddressChange } from '#features/sites/server/index.ts'
import { audit } from '#platform/audit.ts'
import { outsideChosenSites, requireAccess } from '#platform/http/authorize.ts'
import type { BeforeTransaction, Call, Preparation } from '#platform/http/route.ts'
import { defineJob, defineSchedule, type JobContext } from '#platform/jobs/job.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import { defineTask } from '#platform/tasks/task.ts'
import type { Work } from '#platform/work.ts'
import { can } from '#shared/access.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import { sitesForCall } from '#shared/site-limits.ts'
import { misfitOf, type getRequestDetails, type orderCertificate } from '../contract.ts'
import { renewalTime } from './rules/renewal.ts'
import { readRequest } from './rules/signing-request.ts'
import { findProofs } from './find-proofs.ts'
import { issueCertificate, issueSeconds } from './issue.ts'
import { loadCertificate, selectCertificates, type CertificateRow } from './read-certificates.ts'
import { updateCertificate } from './store-certificates.ts'

async function obstaclesTo(context: BeforeTransaction, row: CertificateRow): Promise<string[]> {
  if (!context.platform.ports.authorities.paid) return ['This portal sells no certificates yet.']
  return (await findProofs(context, row.client_id, row.alt_names)).obstacles
}

export async function describeRequest(
  call: Preparation<typeof getRequestDetails>,
): Promise<Output<typeof getRequestDetails>> {
  const row = await call.transact((work) => loadCertificate(work, call.params.id))
  if (!row.csr) throw conflict('no_request', 'This certificate came without a signing request.')
  const { package_id } = call.body
  const offer =
    package_id &&
    (await call.transact(async (work) => findOffer(work.db, await shopFor({ ...call, work }), package_id)))
  if (package_id && (!offer || offer.type !== 'ssl'))
    throw invalid({ package_id: 'There is no such certificate on sale' })
  const misfit = offer && misfitOf(offer, row.alt_names)
  return {
    ...(await readRequest(row.csr)),
    obstacles: [...(misfit ? [misfit] : []), ...(await obstaclesTo(call, row))],
  }
}

/** Nobody is charged for names that could not be proved. */
export async function checkOrder(call: Preparation<typeof orderCertificate>): Promise<void> {
  const access = can('write', 'services')
  requireAccess(access, call.actor)
  // An order proves its names through any site or zone of the account.
  if (sitesForCall(call.actor.grants, access, true)) throw outsideChosenSites()
  const obstacles = await obstaclesTo(
    call,
    await call.transact((work) => loadCertificate(work, call.params.id)),
  )
  if (obstacles.length > 0) throw conflict('cannot_order', obstacles.slice(0, 5).join(' '))
}

export async function order(call: Call<typeof orderCertificate>): Promise<Output<typeof orderCertificate>> {
  const { work, actor, params, body } = call
  await work.db.selectFrom('certificates').select('id').where('id', '=', params.id).forNoKeyUpdate().execute()
  const row = await loadCertificate(work, params.id)
  if (row.crt || row.service_id)
    throw conflict('ordered_already', 'This request has its certificate or its order already.')
  const shop = await shopFor(call)
  const item = await chooseItem(work, shop, { packageId: body.package_id, term: body.term })
  const misfit =
    item.offer.type === 'ssl' ? misfitOf(item.offer, row.alt_names) : 'This package is no certificate'
  if (misfit) throw invalid({ package_id: misfit })
  const reserve = (service_id: number): Promise<void> =>
    updateCertificate(work, row.id, { service_id, source: 'ordered' })
  const [purchase] = await placeOrder(work, {
    clientId: actor.clientId,
    brandId: shop.brand.id,
    items: [{ ...item, nickname: row.common_name, reserve }],
    discountCode: body.discount_code,
    methodId: body.creditcard_id,
    expectedTotal: body.expected_total,
  })
  call.note({ common_name: row.common_name, order_id: purchase.order_id, invoice_id: purchase.invoice_id })
  return purchase
}

function certificateOf(work: Work, serviceId: number): Promise<CertificateRow | undefined> {
  return selectCertificates(work).where('service_id', '=', serviceId).executeTakeFirst()
}

/** Issues it, or issues it anew when due, and has the sites that use it follow. */
async function issueOrdered(context: JobContext, serviceId: number): Promise<void> {
  const row = await context.transact((work) => certificateOf(work, serviceId))
  if (!row?.csr) throw new Refusal('no_request', 'The signing request is gone.')
  if (renewalTime(row) > context.platform.clock.now()) return
  const { alt_names } = await readRequest(row.csr)
  const { proofs, obstacles } = await findProofs(context, row.client_id, alt_names)
  if (obstacles[0]) throw new Refusal('cannot_prove', obstacles[0])
  const certificate = await issueCertificate(context, 'paid', {
    clientId: row.client_id,
    csr: row.csr,
    proofs,
  })
  await context.transact(async (work) => {
    const users = work.db.selectFrom('sites').select('id').where('certificate_id', '=', row.id).orderBy('id')
    const sites = []
    for (const { id } of await users.forNoKeyUpdate().execute()) sites.push(await loadSite(work, id))
    await updateCertificate(work, row.id, { ...certificate, renewal_error: null, expiry_announced: false })
    await audit(work, row.client_id, 'certificates.issued', { id: row.id, names: certificate.alt_names })
    for (const site of sites) await startAddressChange(work, site, 'Install the renewed certificate')
  })
}

const deliverTask = defineTask<Delivery>({
  action: 'certificates.deliver',
  resource: 'services',
  input: deliverySchema,
  steps: [
    takePayment,
    {
      name: 'issue',
      title: 'Prove the domains and get the certificate',
      deadlineSeconds: issueSeconds,
      attempts: 8,
      async run(context, delivery) {
        await issueOrdered(context, delivery.serviceId)
        await context.transact((work) => completeOrder(work, delivery))
      },
    },
  ],
})

const renewJob = defineJob({
  name: 'certificates.renew',
  input: z.object({ serviceId: z.int(), id: z.int() }),
  // The next day's turn is the retry.
  attempts: 1,
  deadlineSeconds: issueSeconds,
  run: (context, { serviceId, id }) =>
    issueOrdered(context, serviceId).catch(async (error: unknown) => {
      context.platform.log.warn({ err: error, id }, 'A certificate was not renewed')
      const renewal_error = error instanceof Refusal ? error.message : 'The authority could not be reached.'
      await context.transact((work) => updateCertificate(work, id, { renewal_error }))
    }),
})

const renewAll = defineSchedule({
  name: 'certificates.renew-all',
  everyMinutes: 1440,
  run: ({ transact }) =>
    transact(async (work) => {
      const rows = await work.db
        .selectFrom('certificates')
        .innerJoin('services', 'services.id', 'certificates.service_id')
        .select(['certificates.id', 'services.id as serviceId', 'valid_from', 'valid_to'])
        .where('services.status', '=', 'active')
        .execute()
      for (const { id, serviceId } of rows.filter((row) => renewalTime(row) <= work.now))
        await renewJob.enqueue(
          work,
          { id, serviceId },
          { lane: `service:${serviceId}`, uniqueKey: `renew-certificate:${id}` },
        )
    }),
})

export const orderJobs = [deliverTask, renewJob, renewAll]

export const orderReactions = [
  deliveryWanted.on(async (work, { type, delivery }) => {
    const { clientId, serviceId } = delivery
    const row = type === 'ssl' && (await certificateOf(work, serviceId))
    if (!row) return
    const start = { clientId, serviceId, input: delivery, lane: `service:${serviceId}` }
    await attachTask(
      work,
      delivery.orderId,
      await deliverTask.start(work, { ...start, title: `Certify ${row.common_name}` }),
    )
  }),
  // The request of an order that came to nothing can be used again.
  serviceTerminated.on(async (work, { type, serviceId }) => {
    const row = type === 'ssl' && (await certificateOf(work, serviceId))
    if (row && !row.crt) await updateCertificate(work, row.id, { service_id: null, source: 'imported' })
  }),
]
