import { Images } from 'lucide-react'
import type { ReactNode } from 'react'
import { siteScreenPath } from '#features/sites/contract.ts'
import { prefetch } from '#ui/api/queries.ts'
import { ButtonLink } from '#ui/components/button.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { formatTime } from '#ui/format.ts'
import { usePlace } from '#ui/screens/portal.ts'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import * as api from '../contract.ts'
import { t } from './messages.ts'
import { RunDetail } from './run-detail.tsx'
import { UpgradeBadge } from './status-badge.tsx'

function RunLink({ group }: { group: api.UpgradeGroup }): ReactNode {
  const detail = `${t(`run.${group.type}`)} · ${group.items.map(({ name }) => name).join(', ')}`
  return (
    <Identity
      title={formatTime(group.start_date)}
      detail={detail}
      to={api.upgradeScreenPath(usePlace().id, group.id)}
    />
  )
}

const runs = defineList({
  endpoint: api.listUpgrades,
  label: t('runs'),
  rowKey: (group) => group.id,
  columns: [
    { title: t('run'), sortBy: 'start_date', cell: (group) => <RunLink group={group} /> },
    { title: t('outcome'), cell: ({ status }) => <UpgradeBadge status={status} /> },
  ],
})

export default function ComparisonScreen({ id, search }: Place): ReactNode {
  if (Number(search.run)) return <RunDetail id={id} groupId={Number(search.run)} />
  const action = <ButtonLink to={`${siteScreenPath(id)}/updates`}>{t('toUpdates')}</ButtonLink>
  return (
    <DataTable
      list={runs}
      fixed={{ params: { id } }}
      empty={
        <EmptyState
          icon={Images}
          title={t('empty')}
          text={t('emptyText', { days: api.keptDays })}
          action={action}
        />
      }
    />
  )
}

ComparisonScreen.prefetch = ({ id, search }: Visit) =>
  Number(search.run)
    ? Promise.all([
        prefetch(api.getUpgrade, { params: { id, groupId: Number(search.run) } }),
        prefetch(api.getUpdateSettings, { params: { id } }),
      ])
    : prefetchList(runs, search, { params: { id } })
