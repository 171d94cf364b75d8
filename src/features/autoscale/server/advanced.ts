import { estimateChange } from '#features/renewals/server/index.ts'
import { addonsOfSite, planChange, setSiteAddon } from '#features/site-addons/server/index.ts'
import {
  changeableSite,
  liveSite,
  startChange,
  updateSite,
  type SiteRow,
} from '#features/sites/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import { MOST_WORKERS } from '#platform/ports/web-host.ts'
import type { Work } from '#platform/work.ts'
import type { Output, Parsed } from '#shared/api/endpoint.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import {
  mostContainers,
  mostSteps,
  type AdvancedAutoscale,
  type estimateAdvancedAutoscale,
  type setAdvancedAutoscale,
} from '../contract.ts'

// Two add-ons: a container, whose `amount` is its workers, and a step of `amount` more workers in one container.

type Addon = Awaited<ReturnType<typeof addonsOfSite>>[number]

async function findAddons(
  work: Work,
  site: SiteRow,
): Promise<{ container: Addon; step: Addon | undefined } | undefined> {
  const addons = await addonsOfSite(work, site)
  const container = addons.find(({ class_type }) => class_type === 'autoscale-container')
  return container && { container, step: addons.find(({ class_type }) => class_type === 'autoscale-workers') }
}

export async function describeAdvanced(work: Work, site: SiteRow): Promise<AdvancedAutoscale | null> {
  const { container, step } = (await findAddons(work, site)) ?? {}
  if (!container) return null
  const { amount: base, qty, term, currency } = container
  return {
    containers: { base: 0, current: qty, step: 1, most: mostContainers, term_fee: container.term_fee },
    workers_per_container: {
      base,
      current: qty > 0 ? site.container_workers / qty : base,
      step: step?.amount ?? 1,
      most: base + (step?.amount ?? 0) * mostSteps,
      term_fee: step?.term_fee ?? '0',
    },
    term,
    currency,
  }
}

/** The add-ons whose quantities change, and the workers that the containers then hold. */
async function plan(
  work: Work,
  site: SiteRow,
  { containers, workers_per_container }: Parsed<typeof setAdvancedAutoscale, 'body'>,
): Promise<{ changes: { id: number; quantity: number }[]; workers: number }> {
  const [addons, offer] = [await findAddons(work, site), await describeAdvanced(work, site)]
  if (!addons || !offer)
    throw conflict('autoscale_unavailable', 'This plan does not offer advanced autoscale.')
  const { base, step, most, current } = offer.workers_per_container
  const each = workers_per_container ?? current
  if (each < base || each > most || (each - base) % step !== 0)
    throw invalid({ workers_per_container: `Must be from ${base} to ${most}, in steps of ${step}` })
  const workers = containers * each
  if (workers > site.container_workers && site.php_workers * 2 + workers > MOST_WORKERS)
    throw invalid({ containers: `A site has ${MOST_WORKERS} workers at most` })
  const wanted = [
    { ...addons.container, quantity: containers },
    ...(addons.step ? [{ ...addons.step, quantity: (containers * (each - base)) / step }] : []),
  ]
  // What is given back comes first, so that it pays for what is added.
  const changes = wanted
    .filter(({ qty, quantity }) => qty !== quantity)
    .sort((one, other) => one.quantity - one.qty - (other.quantity - other.qty))
  return { changes, workers }
}

export async function estimateAdvanced({
  work,
  params,
  body,
}: Call<typeof estimateAdvancedAutoscale>): Promise<Output<typeof estimateAdvancedAutoscale>> {
  const site = await liveSite(work, params.id)
  const estimates = []
  for (const { id, quantity } of (await plan(work, site, body)).changes)
    estimates.push(await estimateChange(work, site.service_id, await planChange(work, site, id, quantity)))
  return estimates
}

export async function setAdvanced({
  work,
  params,
  body,
  note,
}: Call<typeof setAdvancedAutoscale>): Promise<Output<typeof setAdvancedAutoscale>> {
  const site = await changeableSite(work, params.id)
  const { changes, workers } = await plan(work, site, body)
  if (!site.autoscales && workers > 0) throw conflict('autoscale_off', 'Turn autoscaling on first.')
  await updateSite(work, site.id, { container_workers: workers })
  const invoices = []
  for (const { id, quantity } of changes) invoices.push(await setSiteAddon(work, site, id, quantity))
  note(body)
  return {
    invoice_ids: invoices.filter((id) => id !== null),
    task: await startChange(work, site, 'Change advanced autoscale'),
  }
}
