import { useSuspenseQuery } from '@tanstack/react-query'
import { VenetianMask } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { getUser } from '#features/accounts/contract.ts'
import { call } from '#ui/api/call.ts'
import { queryFor } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { reopenAt } from '#ui/session.ts'
import { customerScreenPath, stopImpersonating } from '../contract.ts'
import { t } from './messages.ts'

/** Leaving needs a token that is still good. Later, staff have to sign in again. */
const leaveEarlyMs = 5000

async function leave(clientId: number): Promise<void> {
  await call(stopImpersonating)
  reopenAt(customerScreenPath(clientId))
}

export default function ImpersonationBanner(): ReactNode {
  const { data: user, dataUpdatedAt } = useSuspenseQuery(queryFor(getUser))
  const [now, setNow] = useState(() => Date.now())
  const clientId = user.client?.id ?? 0
  const endsAt = user.impersonation && dataUpdatedAt + user.impersonation.seconds_left * 1000

  useEffect(() => {
    if (endsAt === null) return
    const ticks = setInterval(() => setNow(Date.now()), 10_000)
    const end = setTimeout(
      () => void leave(clientId).catch(() => location.reload()),
      endsAt - leaveEarlyMs - Date.now(),
    )
    return () => {
      clearInterval(ticks)
      clearTimeout(end)
    }
  }, [endsAt, clientId])

  if (endsAt === null) return null
  return (
    <section aria-label={t('banner')} className="sticky top-0 z-30 border-b bg-surface print:hidden">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5 bg-warning-soft px-4 py-2 text-sm text-warning sm:px-5">
        <VenetianMask />
        <p className="min-w-0 grow basis-48 font-medium">
          {t('bannerText', { account: user.client?.name ?? '' })}
        </p>
        <p className="tabular-nums">
          {t('left', { number: Math.max(1, Math.round((endsAt - now) / 60_000)) })}
        </p>
        <ActionButton size="small" action={() => leave(clientId)}>
          {t('stop')}
        </ActionButton>
      </div>
    </section>
  )
}
