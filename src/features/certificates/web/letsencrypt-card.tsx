import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { siteScreenPath } from '#features/sites/contract.ts'
import { change, queryFor } from '#ui/api/queries.ts'
import { messageOf } from '#ui/api/send.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Alert } from '#ui/components/alert.tsx'
import { Badge, SandboxBadge } from '#ui/components/badge.tsx'
import { Card } from '#ui/components/card.tsx'
import { Link } from '#ui/components/link.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { Loading } from '#ui/components/spinner.tsx'
import { formatDate, formatTime } from '#ui/format.ts'
import { getLetsEncrypt, setLetsEncrypt, type LetsEncrypt } from '../contract.ts'
import { t } from './messages.ts'

function Standing({
  id,
  is_live,
  on_certificate,
}: LetsEncrypt['domains'][number] & { id: number }): ReactNode {
  if (on_certificate) return <Badge tone="success">{t('onCertificate')}</Badge>
  if (is_live) return <Badge tone="info">{t('toBeAdded')}</Badge>
  return (
    <Link to={`${siteScreenPath(id)}/domains`} title={t('why')}>
      <Badge tone="warning">{t('leftOut')}</Badge>
    </Link>
  )
}

/** It waits for public DNS, so the rest of the screen does not wait for it. */
export function LetsEncryptCard({ id }: { id: number }): ReactNode {
  const params = { id }
  const { data, error } = useQuery(queryFor(getLetsEncrypt, { params }))
  if (!data) return error ? <Alert tone="danger">{messageOf(error)}</Alert> : <Loading />
  const { enabled, wildcard, renews_at, next_try_at } = data
  if (!data.available) return null
  const button = (label: string, body: { enabled: boolean; wildcard?: boolean }): ReactNode => (
    <ActionButton size="small" action={() => change(setLetsEncrypt, { params, body })}>
      {label}
    </ActionButton>
  )
  const whileOn = renews_at ? t('freeRenews', { date: formatDate(renews_at) }) : t('freeOn')
  const isBehind = data.error !== null || data.domains.some((name) => name.is_live && !name.on_certificate)
  return (
    <>
      <Card
        title={t('letsencrypt')}
        description={enabled ? whileOn : t('freeOff')}
        flush
        action={
          <span className="flex flex-wrap items-center justify-end gap-2">
            {data.is_sandbox && <SandboxBadge />}
            {enabled && isBehind && button(t('tryNow'), { enabled })}
            {button(t(enabled ? 'turnOff' : 'turnOn'), { enabled: !enabled })}
          </span>
        }
      >
        <Rows>
          {data.domains.map((name) => (
            <Row key={name.domain} title={name.domain}>
              <Standing id={id} {...name} />
            </Row>
          ))}
          {enabled && (
            <Row title={t('wildcard')} detail={t('wildcardText')}>
              {button(t(wildcard ? 'wildcardOff' : 'wildcardOn'), { enabled, wildcard: !wildcard })}
            </Row>
          )}
        </Rows>
      </Card>
      {data.error && (
        <Alert tone="danger" title={t('freeFailed')}>
          {data.error} {next_try_at && t('nextTry', { time: formatTime(next_try_at) })}
        </Alert>
      )}
    </>
  )
}
