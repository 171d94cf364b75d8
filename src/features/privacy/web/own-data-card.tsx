import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { download } from '#ui/api/download.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Card } from '#ui/components/card.tsx'
import { useSession } from '#ui/session.ts'
import { exportOwnData } from '../contract.ts'
import { t } from './messages.ts'

export function OwnDataCard(): ReactNode {
  const isOwner = useSession()?.viewer.isOwner
  return (
    <Card title={t('yourData')}>
      <p className="text-muted text-sm">{t('yourDataText')}</p>
      <ActionButton
        icon={Download}
        className="self-start"
        disabledReason={isOwner ? undefined : t('holderOnly')}
        action={() => download(exportOwnData.path, 'account.json')}
      >
        {t('download')}
      </ActionButton>
    </Card>
  )
}
