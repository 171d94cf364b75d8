import { Network, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { LocationField, prefetchLocations } from '#features/catalog-editor/web/index.ts'
import { ipField } from '#features/reverse-dns/contract.ts'
import { AssignedAddresses, prefetchAssigned } from '#features/reverse-dns/web/index.ts'
import { listField, orAbsent } from '#shared/blank-fields.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { FieldRow, useForm } from '#ui/forms/form.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import type { Visit } from '#ui/screens/screen.ts'
import { Table } from '#ui/table/table.tsx'
import { addPool, listPools, removePool, type Pool } from '../contract.ts'
import { t } from './messages.ts'

const wholeList = { query: { pageSize: 2000 } }
const poolForm = addPool.body.extend({
  first_ip: orAbsent(ipField),
  last_ip: orAbsent(ipField),
  nameservers: listField(ipField, 4, /[\s,]+/),
})

function AddDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm(poolForm, { location_id: '', network: '', gateway: '', nameservers: '' })
  return (
    <DialogForm
      {...{ form, onClose }}
      wide
      title={t('addPool')}
      description={t('addPoolText')}
      submit={t('addPool')}
      onSubmit={(body) => change(addPool, { body })}
    >
      <LocationField form={form} name="location_id" />
      <FieldRow>
        <TextField form={form} name="network" label={t('network')} placeholder="192.0.2.0/24" mono />
        <TextField form={form} name="gateway" label={t('gateway')} mono />
      </FieldRow>
      <FieldRow>
        <TextField form={form} name="first_ip" label={t('firstIp')} mono optional />
        <TextField form={form} name="last_ip" label={t('lastIp')} mono optional />
      </FieldRow>
      <TextField form={form} name="nameservers" label={t('resolvers')} hint={t('resolversHint')} mono />
    </DialogForm>
  )
}

export default function PoolsScreen(): ReactNode {
  const pools = useData(listPools, wholeList).items
  const [adding, removing] = [useOpenForm('add'), useOpenForm('remove')]
  const removed = pools.find(({ id }) => String(id) === removing.value)
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => adding.open()}>
      {t('addPool')}
    </Button>
  )
  const remove = ({ id, used }: Pool): ReactNode => (
    <Button
      size="small"
      disabledReason={used > 0 ? t('poolInUse') : undefined}
      onClick={() => removing.open(id)}
    >
      {t('remove')}
    </Button>
  )
  return (
    <>
      <PageHeader title={t('pools')} description={t('poolsText')} actions={add} />
      <Card flush>
        {pools.length === 0 ? (
          <EmptyState icon={Network} title={t('noPools')} text={t('addPoolText')} />
        ) : (
          <Table
            label={t('pools')}
            rows={pools}
            rowKey={({ id }) => id}
            columns={[
              {
                title: t('network'),
                cell: (pool) => <Identity title={pool.network} detail={pool.location} />,
              },
              {
                title: t('range'),
                from: 'large',
                cell: (pool) => <code className="text-sm">{`${pool.first_ip} – ${pool.last_ip}`}</code>,
              },
              { title: t('used'), align: 'right', cell: (pool) => pool.used },
              { title: t('remove'), hideTitle: true, cell: remove },
            ]}
          />
        )}
      </Card>
      <AssignedAddresses />
      {adding.value && <AddDialog onClose={adding.close} />}
      {removed && (
        <Confirm
          title={t('removePool', { network: removed.network })}
          confirmLabel={t('remove')}
          onConfirm={() => change(removePool, { params: { id: removed.id } })}
          onClose={removing.close}
        />
      )}
    </>
  )
}

PoolsScreen.prefetch = ({ search }: Visit) =>
  Promise.all([prefetch(listPools, wholeList), prefetchLocations(), prefetchAssigned(search)])
