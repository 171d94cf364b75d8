import { Server } from 'lucide-react'
import { Suspense, type ReactNode } from 'react'
import { customerScreenPath } from '#features/customers/contract.ts'
import { Button, ButtonLink } from '#ui/components/button.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { stringifySearch } from '#ui/screens/navigation.ts'
import { useOpenForm } from '#ui/screens/open-form.ts'
import type { Visit } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { listImportedServices, type ImportedService } from '../../whmcs-calls.ts'
import { PlanDialog, priceOf } from './plan-dialog.tsx'
import { t } from './service-messages.ts'

function NextStep({ service: { id, site, status, is_moving_in } }: { service: ImportedService }): ReactNode {
  const giving = useOpenForm('plan')
  if (site) {
    return (
      <ButtonLink size="small" to={`/staff/imports/cpanel${stringifySearch({ find: site.domain })}`}>
        {t('fill')}
      </ButtonLink>
    )
  }
  const refusal = is_moving_in ? t('notCutOver') : status === 'active' ? undefined : t('notActive')
  return (
    <Button size="small" disabledReason={refusal} onClick={() => giving.open(id)}>
      {t('give')}
    </Button>
  )
}

const services = defineList({
  endpoint: listImportedServices,
  label: t('title'),
  rowKey: ({ id }) => id,
  search: { field: 'match[text]', label: t('search') },
  filters: [
    {
      name: 'place',
      field: 'filter[place]',
      label: t('site'),
      all: t('anyPlace'),
      options: (['old', 'here'] as const).map((value) => ({ value, label: t(value) })),
    },
  ],
  columns: [
    {
      title: t('service'),
      cell: (one) => (
        <Identity
          title={one.nickname}
          detail={`${one.client} · ${one.package_name}`}
          to={customerScreenPath(one.client_id)}
        />
      ),
    },
    {
      title: t('server'),
      from: 'small',
      cell: (one) => <Identity title={one.server} detail={one.username} />,
    },
    { title: t('price'), from: 'medium', cell: priceOf },
    { title: t('site'), align: 'right', cell: (one) => <NextStep service={one} /> },
  ],
})

export default function ServicesScreen(): ReactNode {
  const giving = useOpenForm('plan')
  const id = Number(giving.value)
  return (
    <>
      <PageHeader title={t('title')} description={t('text')} />
      <DataTable
        list={services}
        empty={<EmptyState icon={Server} title={t('empty')} text={t('emptyText')} />}
      />
      <Suspense>{id > 0 && <PlanDialog key={id} id={id} onClose={giving.close} />}</Suspense>
    </>
  )
}

ServicesScreen.prefetch = ({ search }: Visit) => prefetchList(services, search)
