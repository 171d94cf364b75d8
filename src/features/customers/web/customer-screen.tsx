import { Coins, History, Layers, LogIn, Pause, Play, ReceiptText } from 'lucide-react'
import type { ReactNode } from 'react'
import { giveCredit } from '#features/credits/contract.ts'
import { listAllInvoices } from '#features/invoices/contract.ts'
import { getErasure } from '#features/privacy/contract.ts'
import { ErasureCard } from '#features/privacy/web/index.ts'
import { decideExemption } from '#features/tax/contract.ts'
import { staffOnly } from '#shared/access.ts'
import { formatMoney } from '#shared/money.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { ActionMenu } from '#ui/components/action-menu.tsx'
import { Alert } from '#ui/components/alert.tsx'
import { Avatar } from '#ui/components/avatar.tsx'
import { Badge } from '#ui/components/badge.tsx'
import { Button, ButtonLink } from '#ui/components/button.tsx'
import { Columns, PageHeader } from '#ui/components/page.tsx'
import { Stat, Stats } from '#ui/components/stats.tsx'
import { formatDate } from '#ui/format.ts'
import { useOpenForm } from '#ui/screens/open-form.ts'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { useMay } from '#ui/session.ts'
import { getCustomer, impersonate, setSuspension, type Customer } from '../contract.ts'
import {
  CreditsCard,
  DetailsCard,
  DomainsCard,
  InvoicesCard,
  latestInvoices,
  PeopleCard,
  TicketsCard,
} from './customer-cards.tsx'
import { CreditDialog, ImpersonateDialog, SuspensionDialog } from './customer-dialogs.tsx'
import { t } from './messages.ts'
import { prefetchServices, ServicesTable } from './services-table.tsx'

function Notices({ customer }: { customer: Customer }): ReactNode {
  const mayReview = useMay()(decideExemption)
  const review = (to: string): ReactNode =>
    mayReview && (
      <ButtonLink size="small" to={to}>
        {t('review')}
      </ButtonLink>
    )
  return (
    <>
      {customer.held_orders > 0 && (
        <Alert tone="warning" action={review('/staff/order-reviews')}>
          {t('heldOrders')}
        </Alert>
      )}
      {customer.tax_exemption === 'pending' && (
        <Alert tone="info" action={review('/staff/tax-exemptions?status=pending')}>
          {t('pendingExemption')}
        </Alert>
      )}
    </>
  )
}

function Actions({ customer }: { customer: Customer }): ReactNode {
  const may = useMay()
  const { value, open, close } = useOpenForm('do')
  const dialog = { customer, onClose: close }
  return (
    <>
      {may(giveCredit) && (
        <Button icon={Coins} onClick={() => open('credit')}>
          {t('giveCredit')}
        </Button>
      )}
      {may(impersonate) && (
        <Button icon={LogIn} variant="primary" onClick={() => open('impersonate')}>
          {t('impersonate')}
        </Button>
      )}
      <ActionMenu
        label={t('more')}
        actions={[
          may(setSuspension) &&
            customer.active_services > 0 && {
              title: t('suspendAll'),
              icon: Pause,
              onSelect: () => open('suspend'),
            },
          may(setSuspension) &&
            customer.suspended_by_staff > 0 && {
              title: t('resumeAll'),
              icon: Play,
              onSelect: () => open('resume'),
            },
          may({ access: staffOnly }) && {
            title: t('auditLog'),
            icon: History,
            to: `/staff/audit-log?customer=${customer.id}`,
          },
        ]}
      />
      {value === 'credit' && <CreditDialog {...dialog} />}
      {value === 'impersonate' && <ImpersonateDialog {...dialog} />}
      {(value === 'suspend' || value === 'resume') && (
        <SuspensionDialog {...dialog} suspended={value === 'suspend'} />
      )}
    </>
  )
}

export default function CustomerScreen({ id }: Place): ReactNode {
  const may = useMay()
  const customer = useData(getCustomer, { params: { id } })
  const { name, brand, currency, overdue, suspended_services } = customer
  const aside = (
    <>
      <PeopleCard customer={customer} />
      <DetailsCard customer={customer} />
      <CreditsCard customer={customer} />
      <DomainsCard customer={customer} />
      {may(getErasure) && <ErasureCard id={id} />}
    </>
  )
  return (
    <>
      <PageHeader
        title={name}
        picture={<Avatar name={name} size="large" />}
        description={t('about', { id: String(id), brand, date: formatDate(customer.created_at) })}
        badges={customer.overdue_halt && <Badge tone="danger">{t('halted')}</Badge>}
        actions={<Actions customer={customer} />}
      />
      <Notices customer={customer} />
      <Stats>
        <Stat
          label={t('activeServices')}
          icon={Layers}
          value={String(customer.active_services)}
          note={suspended_services > 0 ? t('suspendedCount', { number: suspended_services }) : undefined}
          alarming
        />
        <Stat
          label={t('due')}
          icon={ReceiptText}
          value={formatMoney(customer.due, currency)}
          note={Number(overdue) > 0 ? t('overdue', { amount: formatMoney(overdue, currency) }) : undefined}
          alarming
        />
        <Stat label={t('credit')} icon={Coins} value={formatMoney(customer.credit, currency)} />
      </Stats>
      <Columns aside={aside}>
        <ServicesTable id={id} />
        {may(listAllInvoices) && <InvoicesCard customer={customer} />}
        <TicketsCard customer={customer} />
      </Columns>
    </>
  )
}

CustomerScreen.prefetch = (visit: Visit) =>
  Promise.all([
    prefetch(getCustomer, { params: { id: visit.id } }),
    prefetchServices(visit),
    visit.may(getErasure) && prefetch(getErasure, { params: { id: visit.id } }),
    visit.may(listAllInvoices) && prefetch(listAllInvoices, latestInvoices(visit.id)),
  ])
