import { useState, type ReactNode } from 'react'
import { addRecord, zoneScreenPath } from '#features/dns/contract.ts'
import { change, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Badge } from '#ui/components/badge.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { Link } from '#ui/components/link.tsx'
import { useMay, useRefusal } from '#ui/session.ts'
import { Table, type Column } from '#ui/table/table.tsx'
import { getDomainDnsInfo, makeDomainRecords, type NeededRecord } from '../contract.ts'
import { t } from './messages.ts'

const tones = { present: 'success', missing: 'warning', conflict: 'danger', no_zone: 'neutral' } as const

const columns: Column<NeededRecord>[] = [
  { title: t('name'), cell: ({ host }) => <Copyable label={host} value={host} /> },
  { title: t('type'), cell: ({ type }) => <Badge>{type}</Badge> },
  { title: t('value'), cell: ({ target }) => <Copyable label={t('value')} value={target} /> },
  {
    title: t('inZone'),
    from: 'small',
    cell({ zone, status }) {
      const badge = <Badge tone={tones[status]}>{t(status)}</Badge>
      return zone ? <Link to={zoneScreenPath(zone.id)}>{badge}</Link> : badge
    },
  },
]

export function RecordsCard({ id }: { id: number }): ReactNode {
  const params = { id }
  const { records, nameservers } = useData(getDomainDnsInfo, { params })
  const [isAsking, setAsking] = useState(false)
  const [siteRefusal, dnsRefusal, may] = [useRefusal(makeDomainRecords), useRefusal(addRecord), useMay()]
  if (records.length === 0) return null
  const conflicts = records.flatMap(({ host, conflicts }) =>
    conflicts.map(({ type, target }) => `${host} ${type} ${target}`),
  )
  const make = (): Promise<unknown> =>
    change(makeDomainRecords, { params, body: { replace: conflicts.length > 0 } })
  const action = records.some(({ status }) => status === 'missing' || status === 'conflict') && (
    <ActionButton
      size="small"
      disabledReason={siteRefusal ?? dnsRefusal}
      action={async () => (conflicts.length > 0 ? setAsking(true) : make())}
    >
      {t('makeRecords')}
    </ActionButton>
  )
  return (
    <Card title={t('records')} description={t('recordsText')} action={action} flush>
      <Table label={t('records')} columns={columns} rows={records} rowKey={({ host }) => host} />
      {nameservers.length > 0 && may(addRecord) && records.some(({ zone }) => !zone) && (
        <p className="border-t px-5 py-3 text-sm text-muted">
          {t('noZoneHint')}{' '}
          <Link to="/dns/zones?add=zone" className="link">
            {t('addZone')}
          </Link>
        </p>
      )}
      {isAsking && (
        <Confirm
          title={t('replaceTitle')}
          description={t('replaceText', { records: conflicts.join(', ') })}
          confirmLabel={t('replaceSubmit')}
          onConfirm={make}
          onClose={() => setAsking(false)}
        />
      )}
    </Card>
  )
}
