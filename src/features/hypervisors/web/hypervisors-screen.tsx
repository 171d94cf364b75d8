import { Plus, Server } from 'lucide-react'
import type { ReactNode } from 'react'
import { prefetchLocations } from '#features/catalog-editor/web/index.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Columns, PageHeader } from '#ui/components/page.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { UsageBar } from '#ui/components/usage-bar.tsx'
import { formatMegabytes, formatTime } from '#ui/format.ts'
import { useOpenForm } from '#ui/screens/open-form.ts'
import {
  listAllImages,
  listHypervisors,
  offerImage,
  updateHypervisor,
  type HypervisorDetail,
} from '../contract.ts'
import { AddHypervisorDialog, AddImageDialog } from './add-dialogs.tsx'
import { t } from './messages.ts'

const wholeList = { query: { pageSize: 2000 } }

function HostCard({ host }: { host: HypervisorDetail }): ReactNode {
  const { id, name, location, version, server_count: count, accepts_servers } = host
  const toggle = (): Promise<unknown> =>
    change(updateHypervisor, { params: { id }, body: { accepts_servers: !accepts_servers } })
  return (
    <Card title={name} description={t('about', { location, version, count, time: formatTime(host.seen_at) })}>
      <div className="grid grid-cols-1 gap-4 @lg:grid-cols-3">
        {(['cpu', 'ram', 'disk'] as const).map((part) => (
          <UsageBar
            key={part}
            label={t(part)}
            used={host.sold[part]}
            limit={host[part]}
            format={part === 'cpu' ? String : formatMegabytes}
          />
        ))}
      </div>
      <div>
        <ActionButton size="small" variant={accepts_servers ? 'secondary' : 'primary'} action={toggle}>
          {t(accepts_servers ? 'close' : 'open')}
        </ActionButton>
      </div>
    </Card>
  )
}

export default function HypervisorsScreen(): ReactNode {
  const hosts = useData(listHypervisors, wholeList).items
  const adding = useOpenForm('add')
  const images = useData(listAllImages, wholeList).items
  const aside = (
    <Card
      title={t('images')}
      action={
        <Button size="small" onClick={() => adding.open('image')}>
          {t('addImage')}
        </Button>
      }
      flush
    >
      <Rows>
        {images.map(({ id, identity, file, is_offered }) => (
          <Row key={id} title={identity} detail={file}>
            <ActionButton
              size="small"
              action={() => change(offerImage, { params: { id }, body: { is_offered: !is_offered } })}
            >
              {t(is_offered ? 'withdraw' : 'offer')}
            </ActionButton>
          </Row>
        ))}
      </Rows>
    </Card>
  )
  return (
    <>
      <PageHeader
        title={t('hosts')}
        description={t('hostsText')}
        actions={
          <Button variant="primary" icon={Plus} onClick={() => adding.open('host')}>
            {t('add')}
          </Button>
        }
      />
      {adding.value === 'host' && <AddHypervisorDialog onClose={adding.close} />}
      {adding.value === 'image' && <AddImageDialog onClose={adding.close} />}
      <Columns aside={aside}>
        {hosts.length === 0 && <EmptyState icon={Server} title={t('empty')} text={t('emptyText')} />}
        {hosts.map((host) => (
          <HostCard key={host.id} host={host} />
        ))}
      </Columns>
    </>
  )
}

HypervisorsScreen.prefetch = () =>
  Promise.all([prefetch(listHypervisors, wholeList), prefetchLocations(), prefetch(listAllImages, wholeList)])
