import { Coins, Hourglass, ShoppingBag, UserPlus } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatMoney, readAmount } from '#shared/money.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { Stat, Stats } from '#ui/components/stats.tsx'
import type { Visit } from '#ui/screens/screen.ts'
import { useMay } from '#ui/session.ts'
import { getFriendReferrals, getPartner } from '../contract.ts'
import { JoinCard } from './join-card.tsx'
import { t } from './messages.ts'

export default function FriendsScreen(): ReactNode {
  const { url, percent, hold_days, signed_up, bought, balance } = useData(getFriendReferrals)
  const coming = Math.max(0, readAmount(balance.held) + readAmount(balance.available))
  return (
    <>
      <Card title={t('friendLink')}>
        <p>{t('friendText', { percent, days: t('days', { count: hold_days }) })}</p>
        <Copyable value={url} label={t('friendLink')} />
      </Card>
      <Stats>
        <Stat label={t('friendsSignedUp')} icon={UserPlus} value={String(signed_up)} />
        <Stat label={t('friendsBought')} icon={ShoppingBag} value={String(bought)} />
        <Stat label={t('onItsWay')} icon={Hourglass} value={formatMoney(String(coming), balance.currency)} />
        <Stat label={t('credited')} icon={Coins} value={formatMoney(balance.paid, balance.currency)} />
      </Stats>
      {useMay()(getPartner) && <JoinCard />}
    </>
  )
}

FriendsScreen.prefetch = ({ may }: Visit) =>
  Promise.all([prefetch(getFriendReferrals), may(getPartner) && prefetch(getPartner)])
