import { Plus, Server } from 'lucide-react'
import type { ReactNode } from 'react'
import { prefetchLocations } from '#features/catalog-editor/web/index.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Identity, Row, Rows } from '#ui/components/rows.tsx'
import { UsageBar } from '#ui/components/usage-bar.tsx'
import { formatTime } from '#ui/format.ts'
import { useOpenForm } from '#ui/screens/open-form.ts'
import type { Visit } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { listHostInvitations, listWebHosts, withdrawHostInvitation } from '../contract.ts'
import { AddHostDialog } from './add-host-dialog.tsx'
import { HostBadge } from './host-badge.tsx'
import { t } from './messages.ts'

const hosts = defineList({
  endpoint: listWebHosts,
  label: t('title'),
  rowKey: (host) => host.id,
  search: { field: 'match[name]', label: t('search') },
  columns: [
    {
      title: t('host'),
      sortBy: 'name',
      cell: (host) => (
        <Identity title={host.name} detail={`${host.location} · ${host.ip}`} to={`/staff/hosts/${host.id}`} />
      ),
    },
    { title: t('php'), from: 'medium', cell: (host) => host.php_versions.join(', ') },
    {
      title: t('load'),
      from: 'small',
      cell: (host) => (
        <div className="w-44">
          <UsageBar label={t('sites')} used={host.site_count} limit={host.capacity} />
        </div>
      ),
    },
    { title: t('state'), cell: (host) => <HostBadge host={host} /> },
  ],
})

export default function HostsScreen(): ReactNode {
  const invitations = useData(listHostInvitations)
  const adding = useOpenForm('add')
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => adding.open()}>
      {t('add')}
    </Button>
  )
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} actions={add} />
      {invitations.length > 0 && (
        <Card title={t('invited')} flush>
          <Rows>
            {invitations.map(({ id, name, ip, expires_at }) => (
              <Row key={id} title={name} detail={t('until', { ip, time: formatTime(expires_at) })}>
                <ActionButton size="small" action={() => change(withdrawHostInvitation, { params: { id } })}>
                  {t('withdraw')}
                </ActionButton>
              </Row>
            ))}
          </Rows>
        </Card>
      )}
      <DataTable
        list={hosts}
        empty={<EmptyState icon={Server} title={t('empty')} text={t('emptyText')} action={add} />}
      />
      {adding.value && <AddHostDialog onClose={adding.close} />}
    </>
  )
}

HostsScreen.prefetch = ({ search }: Visit) =>
  Promise.all([prefetchList(hosts, search), prefetch(listHostInvitations), prefetchLocations()])
