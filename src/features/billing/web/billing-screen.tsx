import { Coins, CreditCard, Lock } from 'lucide-react'
import type { ReactNode } from 'react'
import { companySettings } from '#features/brands/web/index.ts'
import { getClient } from '#features/home/contract.ts'
import { BalanceStats } from '#features/home/web/index.ts'
import { listInvoices } from '#features/invoices/contract.ts'
import { prefetchSpending, RecentInvoices, SpendingChart } from '#features/invoices/web/index.ts'
import { getAmountsDue, listCreditCards } from '#features/payments/contract.ts'
import { cardExpiry, cardName } from '#features/payments/web/index.ts'
import { formatMoney } from '#shared/money.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { Avatar } from '#ui/components/avatar.tsx'
import { Badge, SandboxBadge } from '#ui/components/badge.tsx'
import { Card } from '#ui/components/card.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Columns } from '#ui/components/page.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { Stat, Stats } from '#ui/components/stats.tsx'
import type { Visit } from '#ui/screens/screen.ts'
import { useMay } from '#ui/session.ts'
import { getBillingOverview, listCurrencies } from '../contract.ts'
import { NextInvoices, UnpaidInvoices } from './coming-up.tsx'
import { CurrencyCard } from './currency-card.tsx'
import { t } from './messages.ts'

function CardsOnFile(): ReactNode {
  const { items } = useData(listCreditCards)
  return (
    <Card title={t('cards')} action={companySettings().sandbox_payments && <SandboxBadge />} flush>
      {items.length === 0 && <p className="p-5 text-muted">{t('noCards')}</p>}
      <Rows>
        {items.map((card) => (
          <Row
            key={card.id}
            title={cardName(card)}
            detail={cardExpiry(card)}
            picture={<Avatar name={card.type} icon={CreditCard} />}
          >
            {card.is_primary && <Badge>{t('primary')}</Badge>}
          </Row>
        ))}
      </Rows>
    </Card>
  )
}

export default function BillingScreen(): ReactNode {
  const may = useMay()
  const client = useData(getClient)
  const cards = may(listCreditCards) && <CardsOnFile />
  if (!client.billing || !may(listInvoices)) {
    return cards || <EmptyState icon={Lock} title={t('hidden')} text={t('hiddenText')} />
  }
  const credit = formatMoney(client.billing.credit_amount, client.billing.currency)
  return (
    <>
      {may(getAmountsDue) && <UnpaidInvoices />}
      <Stats>
        <BalanceStats client={client} />
        <Stat label={t('credit')} icon={Coins} value={credit} note={t('creditNote')} />
      </Stats>
      <Columns aside={cards}>
        <CurrencyCard />
        <NextInvoices />
        <SpendingChart />
        <RecentInvoices />
      </Columns>
    </>
  )
}

BillingScreen.prefetch = ({ may }: Visit) =>
  Promise.all([
    prefetch(getClient),
    prefetch(listCurrencies),
    may(getBillingOverview) && prefetch(getBillingOverview),
    may(getAmountsDue) && prefetch(getAmountsDue),
    may(listInvoices) && prefetchSpending(),
    may(listCreditCards) && prefetch(listCreditCards),
  ])
