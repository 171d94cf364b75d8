import type { ReactNode } from 'react'
import { change, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Alert } from '#ui/components/alert.tsx'
import { Badge } from '#ui/components/badge.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { Fact, Facts } from '#ui/components/facts.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { useRefusal } from '#ui/session.ts'
import { getMailSettings, setLocalDelivery } from '../contract.ts'
import { t } from './messages.ts'

export function ProgramsCard({ id }: { id: number }): ReactNode {
  const { server, obstacle, is_sandbox, recipients_per_hour } = useData(getMailSettings, { params: { id } })
  return (
    <Card title={t('programs')}>
      {server ? (
        <div className="flex flex-col gap-3">
          <Facts>
            <Fact label={t('server')}>
              <Copyable label={t('server')} value={server.hostname} />
            </Fact>
            <Fact label={t('incoming')}>
              {t('port', { port: String(server.imap_port), security: 'SSL/TLS' })}
            </Fact>
            <Fact label={t('outgoing')}>
              {t('port', { port: String(server.submission_port), security: 'STARTTLS' })}
            </Fact>
            <Fact label={t('login')}>{t('loginText')}</Fact>
            <Fact label={t('limit')}>{t('limitText', { count: recipients_per_hour })}</Fact>
          </Facts>
          {!server.has_certificate && <Alert tone="warning">{t('noCertificate')}</Alert>}
        </div>
      ) : (
        <p className="text-muted">{obstacle ?? t(is_sandbox ? 'sandbox' : 'unreachable')}</p>
      )}
    </Card>
  )
}

export function DeliveryCard({ id }: { id: number }): ReactNode {
  const { local_delivery: isOn, obstacle } = useData(getMailSettings, { params: { id } })
  const asking = useOpenForm('delivery')
  const set = (enabled: boolean): Promise<unknown> =>
    change(setLocalDelivery, { params: { id }, body: { enabled } })
  return (
    <Card
      title={t('delivery')}
      action={<Badge tone={isOn ? 'success' : 'neutral'}>{t(isOn ? 'on' : 'off')}</Badge>}
    >
      <div className="flex flex-col items-start gap-3">
        <p className="text-muted">{t(isOn ? 'deliveryOn' : 'deliveryOff')}</p>
        <ActionButton
          size="small"
          disabledReason={useRefusal(setLocalDelivery) ?? obstacle ?? undefined}
          action={async () => (isOn ? asking.open() : set(true))}
        >
          {t(isOn ? 'turnOff' : 'turnOn')}
        </ActionButton>
      </div>
      {asking.value && (
        <Confirm
          title={t('turnOff')}
          description={t('turnOffText')}
          confirmLabel={t('turnOff')}
          onConfirm={() => set(false)}
          onClose={asking.close}
        />
      )}
    </Card>
  )
}
