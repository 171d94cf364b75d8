import { useSuspenseQuery } from '@tanstack/react-query'
import { Check, KeyRound, ReceiptText } from 'lucide-react'
import type { ReactNode } from 'react'
import { VerifyNotice } from '#features/accounts/web/index.ts'
import { usePurchaseTracking } from '#features/analytics/web/index.ts'
import { companySettings } from '#features/brands/web/index.ts'
import { getInvoice, invoiceScreenPath } from '#features/invoices/contract.ts'
import { serviceScreenPath } from '#features/services/contract.ts'
import { getSite, listSiteDatashares, siteScreenPath } from '#features/sites/contract.ts'
import { formatMoney } from '#shared/money.ts'
import { isUnderWay } from '#ui/api/live.ts'
import { queryFor } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { SandboxBadge, StatusBadge } from '#ui/components/badge.tsx'
import { Button, ButtonLink, ExternalButton } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { Fact, Facts } from '#ui/components/facts.tsx'
import { Link } from '#ui/components/link.tsx'
import { Columns } from '#ui/components/page.tsx'
import { Loading } from '#ui/components/spinner.tsx'
import { TaskSteps } from '#ui/components/task-steps.tsx'
import { useMay, useRefusal } from '#ui/session.ts'
import { getOrder, type Order } from '../contract.ts'
import { t } from './messages.ts'
import { OrderPayment, useReturnFromBank } from './order-payment.tsx'

/** For where a proxy holds the live stream back. */
const pollEveryMs = 4000

function Summary({ order }: { order: Order }): ReactNode {
  const may = useMay()
  const { site, invoice, payment } = order
  const linked = (text: string, path: string, isAllowed: boolean): ReactNode =>
    isAllowed ? (
      <Link to={path} className="link truncate">
        {text}
      </Link>
    ) : (
      <span className="truncate">{text}</span>
    )
  return (
    <Card title={t('summary')} action={companySettings().sandbox_payments && <SandboxBadge />}>
      <Facts>
        <Fact label={t('plan')}>{order.package.name}</Fact>
        {site && (
          <Fact label={t('site')}>{linked(site.nickname, siteScreenPath(site.id), may(getSite))}</Fact>
        )}
        <Fact label={t('invoice')}>
          {linked(invoice.full_id, invoiceScreenPath(invoice.id), may(getInvoice))}
          <StatusBadge status={invoice.status} />
        </Fact>
        {payment?.status === 'succeeded' && <Fact label={t('paidWith')}>{payment.method}</Fact>}
        <Fact label={t('total')}>
          <span className="font-semibold">{formatMoney(order.total, order.currency)}</span>
        </Fact>
      </Facts>
    </Card>
  )
}

function Ready({ site, invoiceId }: { site: NonNullable<Order['site']>; invoiceId: number }): ReactNode {
  const onward = [
    {
      label: t(site.admin_url ? 'adminPassword' : 'credentials'),
      icon: KeyRound,
      to: `${siteScreenPath(site.id)}/credentials`,
      refusal: useRefusal(listSiteDatashares),
    },
    {
      label: t('viewInvoice'),
      icon: ReceiptText,
      to: invoiceScreenPath(invoiceId),
      refusal: useRefusal(getInvoice),
    },
  ]
  return (
    <Card>
      <div className="flex flex-col items-center gap-2 py-4 text-center">
        <span className="grid size-11 animate-appear place-items-center rounded-full bg-success text-on-accent ring-6 ring-success-soft">
          <Check className="size-5 stroke-[2.5]" />
        </span>
        <h2 className="mt-3 text-xl font-semibold tracking-tight">{t('ready')}</h2>
        <p className="flex max-w-full flex-wrap items-center justify-center gap-1 text-muted">
          <Copyable label={t('address')} value={site.url} />
          {site.is_sandbox && <SandboxBadge />}
        </p>
        <div className="mt-3 flex flex-wrap justify-center gap-2">
          <ExternalButton href={site.url} variant="primary">
            {t('visit')}
          </ExternalButton>
          {onward.map(({ label, icon, to, refusal }) =>
            refusal ? (
              <Button key={to} icon={icon} disabledReason={refusal}>
                {label}
              </Button>
            ) : (
              <ButtonLink key={to} icon={icon} to={to}>
                {label}
              </ButtonLink>
            ),
          )}
        </div>
      </div>
    </Card>
  )
}

function Outcome({ order }: { order: Order }): ReactNode {
  const { id, status, site, task } = order
  if (status === 'completed' && site) return <Ready site={site} invoiceId={order.invoice.id} />
  if (status === 'completed' || (status === 'paid' && task.status === 'succeeded')) {
    const path = serviceScreenPath({ id: order.service_id, type: order.type })
    return (
      <Alert
        tone={status === 'completed' ? 'success' : 'info'}
        title={t(status === 'completed' ? 'delivered' : 'withStaff')}
        action={<ButtonLink to={path}>{t('viewService')}</ButtonLink>}
      />
    )
  }
  if (status === 'cancelled') return <p className="text-muted">{t('isCancelled')}</p>
  if (status === 'failed') {
    return (
      <Alert
        tone="danger"
        title={t('refunded')}
        action={<ButtonLink to="/shop">{t('shopAgain')}</ButtonLink>}
      >
        {task.error?.message} {t('refundedText', { amount: formatMoney(order.total, order.currency) })}
      </Alert>
    )
  }
  return (
    <Alert tone="warning" title={t('stuck')}>
      {task.error?.message} {t('stuckText', { id, email: companySettings().support_email })}
    </Alert>
  )
}

function Progress({ order }: { order: Order }): ReactNode {
  const isReturning = useReturnFromBank(order)
  if (isReturning) return <Loading />
  if (order.is_held)
    return (
      <Alert tone="info" title={t('held')}>
        {t('heldText')}
      </Alert>
    )
  if (isUnderWay(order.task)) {
    return (
      <Card title={t('working')} description={t('workingText')}>
        <TaskSteps task={order.task} />
      </Card>
    )
  }
  if (order.status === 'unpaid') return <OrderPayment order={order} />
  return (
    <>
      <Outcome order={order} />
      <VerifyNotice />
      <Card title={t('steps')}>
        <TaskSteps task={order.task} />
      </Card>
    </>
  )
}

/** An order from payment to a running site. It is checkout's last step, and the order's own screen. */
export function OrderView({ id }: { id: number }): ReactNode {
  const { data: order } = useSuspenseQuery({
    ...queryFor(getOrder, { params: { id } }),
    refetchInterval: ({ state }) =>
      state.data && (state.data.is_held || isUnderWay(state.data.task)) ? pollEveryMs : false,
  })
  usePurchaseTracking(order)
  return (
    <Columns aside={<Summary order={order} />}>
      <Progress order={order} />
    </Columns>
  )
}
