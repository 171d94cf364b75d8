import { useState, type ReactNode } from 'react'
import { call } from '#ui/api/call.ts'
import { change } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Alert } from '#ui/components/alert.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { useRefusal } from '#ui/session.ts'
import { answerTransfer, makeAuthCode, setLock, type Domain } from '../contract.ts'
import { t } from './messages.ts'

export function TransferCard({ domain: { id, is_locked } }: { domain: Domain }): ReactNode {
  const params = { id }
  const refusal = useRefusal(setLock)
  const [code, setCode] = useState<string | null>(null)
  return (
    <Card title={t('transferAway')}>
      <p className="text-muted">{t(is_locked ? 'lockedText' : 'unlockedText')}</p>
      <div className="flex flex-wrap gap-2">
        <ActionButton
          disabledReason={refusal}
          action={() => change(setLock, { params, body: { is_locked: !is_locked } })}
        >
          {t(is_locked ? 'unlock' : 'lock')}
        </ActionButton>
        <ActionButton
          disabledReason={refusal ?? (is_locked ? t('unlockFirst') : undefined)}
          action={async () => setCode((await call(makeAuthCode, { params })).auth_code)}
        >
          {t('makeAuthCode')}
        </ActionButton>
      </div>
      {code && (
        <div role="status">
          <Copyable label={t('authCode')} value={code} />
          <p className="text-sm text-muted">{t('authCodeText')}</p>
        </div>
      )}
    </Card>
  )
}

export function TransferRequest({ domain: { id, identity: name } }: { domain: Domain }): ReactNode {
  const refusal = useRefusal(answerTransfer)
  const [isAsking, setAsking] = useState(false)
  const answer = (approve: boolean): Promise<unknown> =>
    change(answerTransfer, { params: { id }, body: { approve } })
  const actions = (
    <div className="flex gap-2">
      <ActionButton disabledReason={refusal} action={() => answer(false)}>
        {t('reject')}
      </ActionButton>
      <Button disabledReason={refusal} onClick={() => setAsking(true)}>
        {t('approve')}
      </Button>
    </div>
  )
  return (
    <>
      <Alert tone="warning" title={t('leavingTitle')} action={actions}>
        {t('leavingText')}
      </Alert>
      {isAsking && (
        <Confirm
          title={t('approveTitle', { name })}
          description={t('approveText')}
          confirmLabel={t('approve')}
          typedName={name}
          onConfirm={() => answer(true)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  )
}
