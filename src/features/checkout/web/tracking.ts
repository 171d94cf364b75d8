import { useEffect, useEffectEvent } from 'react'
import { trackCart, trackPromotion, type Cart } from '#features/analytics/web/index.ts'
import { companySettings } from '#features/brands/web/index.ts'
import type { App, Package } from '#features/catalog/contract.ts'
import type { Estimate } from '#features/orders/contract.ts'
import { readAmount, sum } from '#shared/money.ts'
import { track } from '#ui/data-layer.ts'
import { stored } from '#ui/storage.ts'
import type { Selection } from '../contract.ts'
import { stepNumber } from './steps.ts'
import type { Checkout } from './use-checkout.ts'

type Choice = Pick<Selection, 'term'> & Partial<Selection>

/** Without an estimate, its revenue is the list price. */
export function cartOf(plan: Package, app: App | undefined, choice: Choice, price?: Estimate): Cart {
  const { term, addon_ids = [], discount_code: coupon } = choice
  const brand = companySettings().name
  const shared = { brand, term, variant: app?.type ?? '' }
  const addons = plan.addons.filter(({ id }) => addon_ids.includes(id))
  const items = [
    {
      ...shared,
      id: plan.id,
      name: plan.name,
      sku: plan.label,
      category: 'plan',
      price: readAmount(plan.term_fees[term]),
    },
    ...addons.map(({ id, name, term_fees }) => ({
      ...shared,
      id,
      name,
      sku: `addon.${id}`,
      category: 'addon',
      price: readAmount(term_fees[term]),
    })),
  ]
  return {
    affiliation: brand,
    currencyCode: plan.currency,
    coupon,
    items,
    revenue: price ? readAmount(price.total) : Number(sum(items.map((item) => item.price)).toFixed(3)),
    tax: price && readAmount(price.tax),
    discount: price && readAmount(price.discount),
  }
}

/** The shop's promotion is the plan that it features. */
export function trackFeatured(
  event: Parameters<typeof trackPromotion>[0],
  plans: Package[],
  plan: Package,
): void {
  if (!plan.is_featured) return
  trackPromotion(event, {
    id: plan.label,
    name: plan.name,
    creative: 'featured plan',
    position: plans.indexOf(plan) + 1,
  })
}

export function useFeaturedTracking(plans: Package[]): void {
  const featured = plans
    .filter((plan) => plan.is_featured)
    .map(({ id }) => id)
    .join()
  const report = useEffectEvent(() => plans.forEach((plan) => trackFeatured('view_promotion', plans, plan)))
  useEffect(() => report(), [featured])
}

const begunFlow = stored('tracked-checkout', 'tab')

export function useStepTracking({ flow, step, plan, app }: Checkout): void {
  const report = useEffectEvent(() => {
    if (flow.order_id === null && begunFlow.read() !== flow.id)
      trackCart('begin_checkout', cartOf(plan, app, flow.selection))
    begunFlow.write(flow.id)
    track('ecommerce', 'checkout step', { label: step, value: stepNumber(step) })
  })
  useEffect(() => report(), [step])
}
