import { Suspense, useEffect, useRef, type ReactNode } from 'react'
import { getSitePackage, listApps, listLocations, listSitePackages } from '#features/catalog/contract.ts'
import { estimateOrder, getOrder } from '#features/orders/contract.ts'
import { OrderView } from '#features/orders/web/index.ts'
import { prefetch, queryClient, queryFor } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { Columns, PageHeader } from '#ui/components/page.tsx'
import { Loading } from '#ui/components/spinner.tsx'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { getFlow } from '../contract.ts'
import { AccountStep } from './account-step.tsx'
import { t } from './messages.ts'
import { wholeList } from './offer.ts'
import { OrderSummary } from './order-summary.tsx'
import { PaymentStep } from './payment-step.tsx'
import { PlanStep } from './plan-step.tsx'
import { SiteStep } from './site-step.tsx'
import { Stepper } from './stepper.tsx'
import { TermsStep } from './terms-step.tsx'
import { useStepTracking } from './tracking.ts'
import { estimateInput, useCheckout } from './use-checkout.ts'

const stepViews = {
  started: PlanStep,
  'terms-agreement': TermsStep,
  signup: AccountStep,
  'plan-details': SiteStep,
  'billing-info': PaymentStep,
}

export default function CheckoutScreen({ params, search }: Place): ReactNode {
  const checkout = useCheckout(params.flow ?? '', search)
  const { step, flow } = checkout
  useStepTracking(checkout)
  const body = useRef<HTMLDivElement>(null)
  const shownStep = useRef(step)
  // A new step is a new page to whoever uses a keyboard or a screen reader.
  useEffect(() => {
    if (shownStep.current === step) return
    shownStep.current = step
    body.current?.focus({ preventScroll: true })
    scrollTo(0, 0)
  }, [step])

  const content = (): ReactNode => {
    if (step === 'purchase-initiated') return flow.order_id !== null && <OrderView id={flow.order_id} />
    const StepView = stepViews[step]
    return (
      <Columns aside={<OrderSummary checkout={checkout} />}>
        <Card title={t(`title.${step}`)}>
          <StepView checkout={checkout} />
        </Card>
      </Columns>
    )
  }

  return (
    <>
      <PageHeader title={t('checkout')} />
      <Stepper checkout={checkout} />
      <div ref={body} role="group" aria-label={t(`step.${step}`)} tabIndex={-1} className="outline-none">
        <Suspense fallback={<Loading />}>{content()}</Suspense>
      </div>
    </>
  )
}

async function prefetchFlow(id: string): Promise<unknown> {
  const { selection, order_id } = await prefetch(getFlow, { params: { id } })
  return Promise.all([
    prefetch(getSitePackage, { params: { id: selection.package_id } }),
    order_id === null
      ? queryClient.prefetchQuery(queryFor(estimateOrder, estimateInput(selection)))
      : prefetch(getOrder, { params: { id: order_id } }),
  ])
}

CheckoutScreen.prefetch = ({ params }: Visit) =>
  Promise.all([
    prefetchFlow(params.flow ?? ''),
    prefetch(listApps, wholeList),
    prefetch(listSitePackages, wholeList),
    prefetch(listLocations, wholeList),
  ])
