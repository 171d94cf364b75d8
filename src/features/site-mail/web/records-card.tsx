import { useState, type ReactNode } from 'react'
import { addRecord } from '#features/dns/contract.ts'
import { change, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Badge } from '#ui/components/badge.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { Copyable, CopyButton } from '#ui/components/copy.tsx'
import { Select } from '#ui/components/select.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { useRefusal } from '#ui/session.ts'
import { Table, type Column } from '#ui/table/table.tsx'
import { listMailRecords, makeMailRecords, type MailRecord } from '../contract.ts'
import { t } from './messages.ts'

const tones = { present: 'success', missing: 'warning', conflict: 'danger', no_zone: 'neutral' } as const

const columns: Column<MailRecord>[] = [
  {
    title: t('record'),
    cell: (record) => (
      <div className="flex flex-col items-start py-1">
        <Copyable label={record.host} value={record.host} />
        <span className="inline-flex items-center gap-1 text-muted">
          <code className="line-clamp-2 text-xs wrap-anywhere">{record.target}</code>
          <CopyButton label={t('valueOf', { purpose: record.purpose })} value={record.target} />
        </span>
      </div>
    ),
  },
  {
    title: t('purpose'),
    cell: ({ purpose, type }) => (purpose === type ? type : `${purpose} (${type})`),
  },
  {
    title: t('inZone'),
    from: 'small',
    cell: ({ status }) => <Badge tone={tones[status]}>{t(status)}</Badge>,
  },
]

export function RecordsCard({ id }: { id: number }): ReactNode {
  const all = useData(listMailRecords, { params: { id } })
  const [picked, [isAsking, setAsking]] = [useOpenForm('domain'), useState(false)]
  const [siteRefusal, dnsRefusal] = [useRefusal(makeMailRecords), useRefusal(addRecord)]
  const domains = [...new Set(all.map(({ domain }) => domain))]
  const domain = domains.find((name) => name === picked.value) ?? domains[0]
  if (!domain) return null
  const records = all.filter((record) => record.domain === domain)
  const conflicts = records.flatMap((record) => record.conflicts)
  const make = (): Promise<unknown> =>
    change(makeMailRecords, { params: { id }, body: { domain, replace: conflicts.length > 0 } })
  const action = (
    <div className="flex flex-wrap items-center gap-2">
      {domains.length > 1 && (
        <Select
          aria-label={t('domain')}
          className="w-56"
          value={domain}
          options={domains.map((value) => ({ value, label: value }))}
          onChange={({ target }) => picked.open(target.value)}
        />
      )}
      {records.some(({ status }) => status === 'missing' || status === 'conflict') && (
        <ActionButton
          size="small"
          disabledReason={siteRefusal ?? dnsRefusal}
          action={async () => (conflicts.length > 0 ? setAsking(true) : make())}
        >
          {t('makeRecords')}
        </ActionButton>
      )}
    </div>
  )
  const description = t(records[0]?.zone_id ? 'recordsText' : 'recordsElsewhere')
  return (
    <Card title={t('records', { domain })} description={description} action={action} flush>
      <Table
        label={t('records', { domain })}
        columns={columns}
        rows={records}
        rowKey={({ purpose }) => purpose}
      />
      {isAsking && (
        <Confirm
          title={t('replaceTitle')}
          description={t('replaceText', { targets: conflicts.join(', ') })}
          confirmLabel={t('replaceSubmit')}
          onConfirm={make}
          onClose={() => setAsking(false)}
        />
      )}
    </Card>
  )
}
