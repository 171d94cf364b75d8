import type { ReactNode } from 'react'
import type { Item } from '#ui/api/call.ts'
import { formatTime } from '#ui/format.ts'
import { defineList } from '#ui/table/list.ts'
import { listHistory } from '../contract.ts'
import { t } from './messages.ts'

function Happened({ event }: { event: Item<typeof listHistory> }): ReactNode {
  return (
    <div className="py-1.5 wrap-anywhere">
      <p className="font-medium">{t(`event.${event.type}`, { subject: event.subject })}</p>
      <p className="text-xs/4.5 text-muted">
        {[formatTime(event.date), event.site?.nickname, event.detail].filter(Boolean).join(' · ')}
      </p>
    </div>
  )
}

export const history = defineList({
  endpoint: listHistory,
  label: t('history'),
  rowKey: ({ id }) => id,
  columns: [{ title: t('history'), cell: (event) => <Happened event={event} /> }],
})
