import { Banknote } from 'lucide-react'
import type { ReactNode } from 'react'
import { fillPath } from '#shared/api/endpoint.ts'
import { download } from '#ui/api/download.ts'
import { prefetch } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Identity } from '#ui/components/rows.tsx'
import type { Visit } from '#ui/screens/screen.ts'
import { useMay } from '#ui/session.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { getPartner, getPayoutSettings, getStatement, listPayouts } from '../contract.ts'
import { t } from './messages.ts'
import { payoutColumns, payoutDetail } from './payout-columns.tsx'
import { PayoutMethodCard } from './payout-method-card.tsx'

const payouts = defineList({
  endpoint: listPayouts,
  label: t('payouts'),
  rowKey: (payout) => payout.id,
  columns: [
    {
      title: t('payouts'),
      cell: (payout) => <Identity title={t('payout', { id: payout.id })} detail={payoutDetail(payout)} />,
    },
    ...payoutColumns,
    {
      title: t('statement'),
      hideTitle: true,
      cell: ({ id, status }) =>
        status !== 'failed' && (
          <ActionButton
            size="small"
            action={() => download(fillPath(getStatement.path, { id }), 'statement.csv')}
          >
            {t('statement')}
          </ActionButton>
        ),
    },
  ],
})

export default function PaymentsScreen(): ReactNode {
  return (
    <>
      {useMay()(getPayoutSettings) && <PayoutMethodCard />}
      <DataTable
        list={payouts}
        empty={<EmptyState icon={Banknote} title={t('noPayouts')} text={t('noPayoutsText')} />}
      />
    </>
  )
}

PaymentsScreen.prefetch = ({ search, may }: Visit) =>
  Promise.all([
    prefetchList(payouts, search),
    prefetch(getPartner),
    may(getPayoutSettings) && prefetch(getPayoutSettings),
  ])
