import { Eye } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { change } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { Fact, Facts } from '#ui/components/facts.tsx'
import { formatDate } from '#ui/format.ts'
import { retrieveDatashare, unlimitedUses, type Datashare } from '../contract.ts'
import { t } from './messages.ts'

const knownTypes = ['app-admin', 'database', 'ssh', 'ftp', 'http-user', 'server'] as const
const knownDetails = ['username', 'database', 'host', 'port', 'url', 'email'] as const

function detailLabel(name: string): string {
  const known = knownDetails.find((each) => each === name)
  return known ? t(`detail.${known}`) : name
}

function viewsLeft({ uses, max_uses }: Datashare): number {
  return max_uses === unlimitedUses ? Infinity : max_uses - uses
}

function availability(share: Datashare): string {
  const count = viewsLeft(share)
  if (count <= 0) return t('usedUp')
  const views = count === Infinity ? t('unlimited') : t('viewsLeft', { count })
  if (!share.expiration_date) return views
  return t(share.is_viewable ? 'until' : 'expired', { views, date: formatDate(share.expiration_date) })
}

/** A login whose password shows on request. The password stays out of the cache, and goes with the screen. */
export function DatashareCard({ share, action }: { share: Datashare; action?: ReactNode }): ReactNode {
  const [secret, setSecret] = useState<string>()
  const [isAsking, setAsking] = useState(false)
  const reveal = async (): Promise<void> => {
    setSecret((await change(retrieveDatashare, { params: { id: share.id } })).secret)
  }
  const type = knownTypes.find((known) => known === share.type) ?? 'other'
  return (
    <Card title={t(`type.${type}`)} description={availability(share)} action={action}>
      <Facts>
        {Object.entries(share.details).map(([name, value]) => (
          <Fact key={name} label={detailLabel(name)}>
            <Copyable label={detailLabel(name)} value={value} />
          </Fact>
        ))}
        <Fact label={t('password')}>
          {secret === undefined ? (
            <ActionButton
              size="small"
              icon={Eye}
              disabledReason={share.is_viewable ? undefined : availability(share)}
              action={async () => (viewsLeft(share) === 1 ? setAsking(true) : await reveal())}
            >
              {t('reveal')}
            </ActionButton>
          ) : (
            <Copyable label={t('password')} value={secret} />
          )}
        </Fact>
      </Facts>
      {isAsking && (
        <Confirm
          title={t('last')}
          description={t('lastText')}
          confirmLabel={t('reveal')}
          onConfirm={reveal}
          onClose={() => setAsking(false)}
        />
      )}
    </Card>
  )
}
