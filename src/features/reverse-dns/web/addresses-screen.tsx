import { useQuery } from '@tanstack/react-query'
import { ArrowLeftRight, Pencil, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { change, queryFor } from '#ui/api/queries.ts'
import { ActionMenu } from '#ui/components/action-menu.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { useSetSearch } from '#ui/screens/navigation.ts'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { useMay } from '#ui/session.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import {
  deleteReverseRecord,
  getReverseRecord,
  listAddresses,
  setReverseRecord,
  type ReverseRecord,
} from '../contract.ts'
import { t } from './messages.ts'
import { NameDialog } from './name-dialog.tsx'

function AddressActions({ address: { id, ip, target } }: { address: ReverseRecord }): ReactNode {
  const may = useMay()
  const setSearch = useSetSearch()
  const open = (action: string) => () => setSearch({ open: action, address: String(id) })
  return (
    <ActionMenu
      label={t('actionsFor', { ip })}
      actions={[
        may(setReverseRecord) && { title: t('set'), icon: Pencil, onSelect: open('set') },
        target !== null &&
          may(deleteReverseRecord) && { title: t('remove'), icon: Trash2, onSelect: open('remove') },
      ]}
    />
  )
}

const addresses = defineList({
  endpoint: listAddresses,
  label: t('addresses'),
  rowKey: ({ id }) => id,
  search: { field: 'match[ip]', label: t('search') },
  columns: [
    {
      title: t('address'),
      sortBy: 'ip',
      cell: ({ ip, target }) => (
        <div className="grid grid-cols-1 items-center @2xl:grid-cols-2">
          <Copyable value={ip} label={t('address')} />
          {target ? (
            <code className="truncate text-sm">{target}</code>
          ) : (
            <span className="text-sm text-muted">{t('unnamed')}</span>
          )}
        </div>
      ),
    },
    { title: t('ttl'), align: 'right', from: 'small', cell: ({ target, ttl }) => target && ttl },
    { title: t('actions'), hideTitle: true, cell: (address) => <AddressActions address={address} /> },
  ],
})

export default function AddressesScreen({ search }: Place): ReactNode {
  const setSearch = useSetSearch()
  const params = { id: search.address ?? '' }
  const address = useQuery({ ...queryFor(getReverseRecord, { params }), enabled: params.id !== '' }).data
  const close = (): void => setSearch({ open: undefined, address: undefined })
  return (
    <>
      <DataTable
        list={addresses}
        empty={<EmptyState icon={ArrowLeftRight} title={t('empty')} text={t('emptyText')} />}
      />
      {address && search.open === 'set' && <NameDialog address={address} onClose={close} />}
      {address && search.open === 'remove' && (
        <Confirm
          title={t('remove')}
          description={t('removeText', { ip: address.ip })}
          confirmLabel={t('remove')}
          onConfirm={() => change(deleteReverseRecord, { params })}
          onClose={close}
        />
      )}
    </>
  )
}

AddressesScreen.prefetch = ({ search }: Visit) => prefetchList(addresses, search)
