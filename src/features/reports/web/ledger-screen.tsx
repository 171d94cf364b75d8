import type { ReactNode } from 'react'
import { formatMoney } from '#shared/money.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { Table } from '#ui/table/table.tsx'
import { getLedgerReport } from '../contract.ts'
import { t } from './messages.ts'
import { MoneyChart } from './months.tsx'
import { askedIn, ScopeBar } from './scope-bar.tsx'

const named = [
  'receivable',
  'revenue',
  'tax',
  'gateway',
  'refunds_payable',
  'customer_credit',
  'promotions',
  'commissions',
  'commissions_payable',
  'payout_wallet',
  'bank',
  'disputed',
  'moved_in',
] as const

function accountName(account: string): string {
  const known = named.find((name) => name === account)
  return known ? t(`account.${known}`) : account.replaceAll('_', ' ')
}

export default function LedgerScreen({ search }: Place): ReactNode {
  const report = useData(getLedgerReport, askedIn(search))
  const money = (amount: string): string => formatMoney(amount, report.currency)
  return (
    <>
      <ScopeBar name="ledger" scope={report} />
      <MoneyChart
        title={t('revenueByMonth')}
        description={t('revenueText')}
        currency={report.currency}
        amounts={report.months.map((row) => [row.month, row.revenue])}
      />
      <Card title={t('trialBalance')} description={t('trialBalanceText')} flush>
        {report.accounts.length === 0 ? (
          <p className="p-5 text-muted">{t('nothing')}</p>
        ) : (
          <Table
            label={t('trialBalance')}
            rows={report.accounts}
            rowKey={({ account }) => account}
            columns={[
              { title: t('account'), cell: ({ account }) => accountName(account) },
              { title: t('opening'), align: 'right', from: 'medium', cell: (row) => money(row.opening) },
              { title: t('debits'), align: 'right', from: 'small', cell: (row) => money(row.debits) },
              { title: t('credits'), align: 'right', from: 'small', cell: (row) => money(row.credits) },
              { title: t('closing'), align: 'right', cell: (row) => money(row.closing) },
            ]}
          />
        )}
      </Card>
    </>
  )
}

LedgerScreen.prefetch = ({ search }: Visit) => prefetch(getLedgerReport, askedIn(search))
