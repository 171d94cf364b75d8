import { ArrowLeft } from 'lucide-react'
import type { ReactNode } from 'react'
import { getSite } from '#features/sites/contract.ts'
import { change, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Alert } from '#ui/components/alert.tsx'
import { Button, ButtonLink } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { formatTime } from '#ui/format.ts'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { useRefusal } from '#ui/session.ts'
import * as api from '../contract.ts'
import { Comparison } from './comparison.tsx'
import { t } from './messages.ts'
import { UpgradeBadge } from './status-badge.tsx'

function Review({ id, item, isBusy }: { id: number; item: api.UpgradeItem; isBusy: boolean }): ReactNode {
  const params = { id, itemId: item.id }
  const approving = useOpenForm('approve')
  const refusal = useRefusal(api.approveUpgradeItem)
  return (
    <div className="flex gap-2">
      <Button
        variant="primary"
        disabledReason={refusal ?? (isBusy ? t('busy') : undefined)}
        onClick={() => approving.open(item.id)}
      >
        {t('approve')}
      </Button>
      <ActionButton disabledReason={refusal} action={() => change(api.rejectUpgradeItem, { params })}>
        {t('reject')}
      </ActionButton>
      {approving.value === String(item.id) && (
        <Confirm
          title={t('approveTitle', { name: item.name, version: item.to_version })}
          description={t('approveText')}
          confirmLabel={t('approve')}
          onConfirm={() => change(api.approveUpgradeItem, { params })}
          onClose={approving.close}
        />
      )}
    </div>
  )
}

export function RunDetail({ id, groupId }: { id: number; groupId: number }): ReactNode {
  const group = useData(api.getUpgrade, { params: { id, groupId } })
  const site = useData(getSite, { params: { id } })
  const regressionsOf = (itemId: number | null): api.Regression[] =>
    group.regressions.filter(({ item_id }) => item_id === itemId)
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <h2 className="font-semibold">{t('runTitle', { time: formatTime(group.start_date) })}</h2>
        <ButtonLink size="small" icon={ArrowLeft} to={api.upgradeScreenPath(id)}>
          {t('allRuns')}
        </ButtonLink>
      </div>
      {site.is_sandbox && <Alert tone="info">{t('sandbox')}</Alert>}
      {group.error && <Alert tone="danger">{group.error}</Alert>}
      {group.items.map((item) => (
        <Card
          key={item.id}
          title={t('versions', { name: item.name, from: item.from_version, to: item.to_version })}
          description={item.reason}
          action={<UpgradeBadge status={item.status} />}
        >
          <div className="flex flex-col gap-4">
            {item.errors.length > 0 && (
              <ul
                aria-label={t('phpErrors')}
                className="flex flex-col gap-1 rounded-lg bg-hover p-3 font-mono text-xs wrap-anywhere"
              >
                {item.errors.map((error) => (
                  <li key={error}>{error}</li>
                ))}
              </ul>
            )}
            {item.status === 'held' && <Review id={id} item={item} isBusy={group.state === 'running'} />}
            <Comparison id={id} regressions={regressionsOf(item.id)} isOpen={item.status === 'held'} />
          </div>
        </Card>
      ))}
      {regressionsOf(null).length > 0 && (
        <Card title={t('production')}>
          <Comparison id={id} regressions={regressionsOf(null)} isOpen={false} />
        </Card>
      )}
    </>
  )
}
