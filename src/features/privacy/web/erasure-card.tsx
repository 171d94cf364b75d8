import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { fillPath } from '#shared/api/endpoint.ts'
import { download } from '#ui/api/download.ts'
import { change, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { formatDate } from '#ui/format.ts'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { eraseClient, exportClientData, getErasure } from '../contract.ts'
import { obstacleText } from '../obstacles.ts'
import { t } from './messages.ts'

export function ErasureCard({ id }: { id: number }): ReactNode {
  const { name, erased_at, obstacles } = useData(getErasure, { params: { id } })
  const erasing = useOpenForm('erase')
  const reasons = obstacles.map((obstacle) => obstacleText(obstacle))
  return (
    <Card title={t('personalData')}>
      {erased_at && <p className="text-muted text-sm">{t('erased', { date: formatDate(erased_at) })}</p>}
      <div className="flex flex-wrap gap-2">
        <ActionButton
          icon={Download}
          action={() => download(fillPath(exportClientData.path, { id }), `account-${id}.json`)}
        >
          {t('download')}
        </ActionButton>
        {!erased_at && (
          <Button
            variant="danger"
            disabledReason={reasons.length > 0 ? [t('obstacles'), ...reasons].join(' ') : undefined}
            onClick={() => erasing.open('customer')}
          >
            {t('erase')}
          </Button>
        )}
      </div>
      {erasing.value && (
        <Confirm
          title={t('eraseTitle')}
          description={t('eraseText')}
          confirmLabel={t('eraseConfirm')}
          typedName={name}
          onConfirm={() => change(eraseClient, { params: { id } })}
          onClose={erasing.close}
        />
      )}
    </Card>
  )
}
