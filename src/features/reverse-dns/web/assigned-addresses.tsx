import { useQuery } from '@tanstack/react-query'
import { Network, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import * as z from 'zod'
import { listCustomers } from '#features/customers/contract.ts'
import { idField } from '#shared/fields.ts'
import { defineMessages } from '#shared/messages.ts'
import { change, queryFor } from '#ui/api/queries.ts'
import { Button } from '#ui/components/button.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import { useForm } from '#ui/forms/form.tsx'
import { toChoose } from '#ui/forms/options.ts'
import { useOpenForm } from '#ui/screens/open-form.ts'
import type { Search } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { useDebounced } from '#ui/use-debounced.ts'
import { assignAddress, listAssignedAddresses, releaseAddress } from '../contract.ts'

const t = defineMessages('assigned-addresses', {
  en: {
    title: 'Customers’ addresses',
    search: 'Search by address',
    empty: 'No customer has an address',
    emptyText: 'Servers bring theirs. Assign any other, and the customer can set its reverse DNS.',
    address: 'Address',
    customer: 'Customer',
    find: 'Find the customer',
    choose: 'Choose a customer',
    assign: 'Assign an address',
    release: 'Take back',
    releaseTitle: 'Take {{ip}} back?',
    releaseText: 'Its reverse record is removed. A machine that uses the address keeps it.',
  },
})

const assignForm = assignAddress.body.extend({ client_id: idField(t('choose')), find: z.string() })

function AssignDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm(assignForm, { ip: '', client_id: '', find: '' })
  const text = useDebounced(useWatch({ control: form.control, name: 'find' }), 300)
  const found =
    useQuery(queryFor(listCustomers, { query: { 'match[text]': text.trim().slice(0, 200) || undefined } }))
      .data?.items ?? []
  return (
    <DialogForm
      {...{ form, onClose }}
      title={t('assign')}
      submit={t('assign')}
      onSubmit={({ ip, client_id }) => change(assignAddress, { body: { ip, client_id } })}
    >
      <TextField form={form} name="ip" label={t('address')} mono />
      <TextField form={form} name="find" label={t('find')} optional />
      <SelectField
        form={form}
        name="client_id"
        label={t('customer')}
        options={toChoose(found.map(({ id, name }) => ({ value: String(id), label: name })))}
      />
    </DialogForm>
  )
}

function ReleaseButton({ id, ip }: { id: number; ip: string }): ReactNode {
  const asking = useOpenForm('release')
  return (
    <>
      <Button size="small" onClick={() => asking.open(id)}>
        {t('release')}
      </Button>
      {asking.value === String(id) && (
        <Confirm
          title={t('releaseTitle', { ip })}
          description={t('releaseText')}
          typedName={ip}
          confirmLabel={t('release')}
          onConfirm={() => change(releaseAddress, { params: { id } }).then(asking.close)}
          onClose={asking.close}
        />
      )}
    </>
  )
}

const addresses = defineList({
  endpoint: listAssignedAddresses,
  label: t('title'),
  rowKey: (address) => address.id,
  search: { field: 'match[ip]', label: t('search') },
  columns: [
    { title: t('address'), sortBy: 'ip', cell: ({ ip, target }) => <Identity title={ip} detail={target} /> },
    { title: t('customer'), from: 'small', cell: ({ client }) => client },
    { title: t('release'), hideTitle: true, cell: (address) => <ReleaseButton {...address} /> },
  ],
})

export const prefetchAssigned = (search: Search): Promise<void> => prefetchList(addresses, search)

export function AssignedAddresses(): ReactNode {
  const assigning = useOpenForm('assign')
  const assign = (
    <Button icon={Plus} onClick={() => assigning.open()}>
      {t('assign')}
    </Button>
  )
  return (
    <>
      <h2 className="-mb-3 font-semibold">{t('title')}</h2>
      <DataTable
        list={addresses}
        actions={assign}
        empty={<EmptyState icon={Network} title={t('empty')} text={t('emptyText')} action={assign} />}
      />
      {assigning.value && <AssignDialog onClose={assigning.close} />}
    </>
  )
}
