import { Layers, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { companySettings } from '#features/brands/web/index.ts'
import { formatMoney } from '#shared/money.ts'
import { change, prefetch } from '#ui/api/queries.ts'
import { Button } from '#ui/components/button.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, useForm } from '#ui/forms/form.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import type { Visit } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { addPackage, listStaffApps, listStaffPackages, packageTypes } from '../contract.ts'
import { t } from './messages.ts'
import { PackageFields, packageForm, ShopBadge, withOwnSizes } from './package-fields.tsx'

const types = packageTypes.options.map((value) => ({ value, label: t(`type.${value}`) }))

const packages = defineList({
  endpoint: listStaffPackages,
  label: t('packages'),
  rowKey: (offer) => offer.id,
  search: { field: 'match[name]', label: t('search') },
  filters: [{ name: 'type', field: 'filter[type]', label: t('type'), all: t('allTypes'), options: types }],
  columns: [
    {
      title: t('package'),
      sortBy: 'name',
      cell: (offer) => (
        <Identity title={offer.name} detail={offer.label} to={`/staff/packages/${offer.id}`} />
      ),
    },
    { title: t('type'), sortBy: 'type', from: 'medium', cell: (offer) => t(`type.${offer.type}`) },
    { title: t('inUse'), align: 'right', from: 'medium', cell: (offer) => offer.service_count },
    {
      title: t('monthly'),
      align: 'right',
      from: 'small',
      cell: (offer) => formatMoney(offer.monthly_fee, offer.currency),
    },
    { title: t('shop'), cell: (offer) => <ShopBadge offer={offer} /> },
  ],
})

function AddDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm(packageForm, {
    type: 'virt-guest-cloud',
    label: '',
    name: '',
    currency: companySettings().currency,
    primary_accounts: 1,
    staging_accounts: 1,
    dev_accounts: 0,
    child_accounts: 0,
    concurrent_users: 4,
    cpu: 1,
    ram: '2',
    disk: '10',
    bandwidth: '500',
    app_types: ['wordpress'],
    monthly_fee: '',
    annual_fee: '',
    is_orderable: true,
  })
  return (
    <DialogForm
      {...{ form, onClose }}
      wide
      title={t('addPackage')}
      submit={t('save')}
      onSubmit={(body) => change(addPackage, { body: withOwnSizes(body) })}
    >
      <FieldRow>
        <SelectField form={form} name="type" label={t('type')} options={types} />
        <TextField
          form={form}
          name="label"
          label={t('label')}
          hint={t('labelHint')}
          placeholder="wp.small"
          mono
        />
        <TextField form={form} name="currency" label={t('currency')} mono />
      </FieldRow>
      <PackageFields form={form} />
    </DialogForm>
  )
}

export default function PackagesScreen(): ReactNode {
  const adding = useOpenForm('add')
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => adding.open()}>
      {t('addPackage')}
    </Button>
  )
  return (
    <>
      <DataTable
        list={packages}
        actions={add}
        empty={<EmptyState icon={Layers} title={t('noPackages')} text={t('noPackagesText')} action={add} />}
      />
      {adding.value && <AddDialog onClose={adding.close} />}
    </>
  )
}

PackagesScreen.prefetch = ({ search }: Visit) =>
  Promise.all([prefetchList(packages, search), prefetch(listStaffApps)])
