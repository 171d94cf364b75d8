import { useState, type ReactNode } from 'react'
import { getUser } from '#features/accounts/contract.ts'
import { VerifyNotice } from '#features/accounts/web/index.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { Badge } from '#ui/components/badge.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { CopyButton } from '#ui/components/copy.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { generateBackupCodes, getTwoFactor, registerTwoFactor, type TwoFactor } from '../contract.ts'
import { EnrolForm } from './enrol-form.tsx'
import { t } from './messages.ts'

function BackupCodes({ codes, onSaved }: { codes: string[]; onSaved: () => void }): ReactNode {
  return (
    <Card
      title={t('save')}
      description={t('saveText')}
      action={<CopyButton label={t('backup')} value={codes.join('\n')} />}
    >
      <ul
        aria-label={t('backup')}
        className="grid grid-cols-2 gap-2 rounded-lg bg-subtle p-4 text-center font-mono"
      >
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <Button variant="primary" className="self-end" onClick={onSaved}>
        {t('saved')}
      </Button>
    </Card>
  )
}

function Enabled({ state, onChange }: { state: TwoFactor; onChange: (state: TwoFactor) => void }): ReactNode {
  const asking = useOpenForm('confirm')
  const changes = {
    disable: () => change(registerTwoFactor, { body: { provider: state.provider } }),
    replace: () => change(generateBackupCodes),
  }
  const asked = asking.value === 'disable' || asking.value === 'replace' ? asking.value : undefined
  return (
    <Card flush>
      <Rows>
        <Row title={t('method')} detail={t(state.provider)}>
          <Button onClick={() => asking.open('disable')}>{t('disable')}</Button>
        </Row>
        <Row title={t('backup')} detail={t('left', { count: state.backup_codes_left })}>
          <Button onClick={() => asking.open('replace')}>{t('replace')}</Button>
        </Row>
      </Rows>
      {asked && (
        <Confirm
          title={t(`${asked}Title`)}
          description={t(`${asked}Text`)}
          confirmLabel={t(asked)}
          onConfirm={() => changes[asked]().then(onChange)}
          onClose={asking.close}
        />
      )}
    </Card>
  )
}

export default function TwoFactorScreen(): ReactNode {
  const user = useData(getUser)
  const state = useData(getTwoFactor)
  const [codes, setCodes] = useState<string[]>([])
  const show = ({ backup_codes }: TwoFactor): void => setCodes(backup_codes)
  const badge = <Badge tone={state.enabled ? 'success' : 'neutral'}>{t(state.enabled ? 'on' : 'off')}</Badge>
  return (
    <div className="flex max-w-2xl flex-col gap-6">
      <PageHeader title={t('title')} description={t('text')} badges={badge} />
      <VerifyNotice />
      {user.needs_two_factor && (
        <Alert tone="warning">
          {user.is_admin ? t('requiredOfStaff') : t('required', { account: user.client?.name ?? '' })}
        </Alert>
      )}
      {codes.length > 0 && <BackupCodes codes={codes} onSaved={() => setCodes([])} />}
      {state.enabled ? (
        <Enabled state={state} onChange={show} />
      ) : (
        <Card>
          <EnrolForm offer={state} onEnrol={(body) => change(registerTwoFactor, { body }).then(show)} />
        </Card>
      )}
    </div>
  )
}

TwoFactorScreen.prefetch = () => Promise.all([prefetch(getUser), prefetch(getTwoFactor)])
