import { Pencil, Plus, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatMoney } from '#shared/money.ts'
import { change, useData } from '#ui/api/queries.ts'
import { ActionMenu } from '#ui/components/action-menu.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, useForm } from '#ui/forms/form.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { Table } from '#ui/table/table.tsx'
import { listStaffAddons, removePackagePrice, setPackagePrice, type PackageDetail } from '../contract.ts'
import { t } from './messages.ts'

type Price = PackageDetail['prices'][number]
const keyOf = ({ addon_id, currency }: Price): string => `${addon_id ?? 'own'}-${currency}`

function PriceDialog({
  offer,
  price,
  onClose,
}: {
  offer: PackageDetail
  price: Price | undefined
  onClose: () => void
}): ReactNode {
  const addons = useData(listStaffAddons).map(({ id, name }) => ({ value: String(id), label: name }))
  const form = useForm(
    setPackagePrice.body,
    price ?? { addon_id: '', currency: offer.currency, monthly_fee: '', annual_fee: '' },
  )
  return (
    <DialogForm
      {...{ form, onClose }}
      title={price ? `${price.name} · ${price.currency}` : t('price')}
      submit={t('save')}
      onSubmit={(body) => change(setPackagePrice, { params: { id: offer.id }, body })}
    >
      {!price && (
        <FieldRow>
          <SelectField
            form={form}
            name="addon_id"
            label={t('priceFor')}
            options={[{ value: '', label: t('itself') }, ...addons]}
          />
          <TextField form={form} name="currency" label={t('currency')} mono />
        </FieldRow>
      )}
      <FieldRow>
        <TextField form={form} name="monthly_fee" label={t('monthly')} inputMode="decimal" />
        <TextField form={form} name="annual_fee" label={t('annual')} inputMode="decimal" />
      </FieldRow>
    </DialogForm>
  )
}

export function PricesCard({ offer }: { offer: PackageDetail }): ReactNode {
  const [editing, removing] = [useOpenForm('price'), useOpenForm('remove-price')]
  const find = (key: string | undefined): Price | undefined =>
    offer.prices.find((price) => keyOf(price) === key)
  const removed = find(removing.value)
  const menu = (price: Price): ReactNode => (
    <ActionMenu
      label={t('actionsFor', { name: `${price.name}, ${price.currency}` })}
      actions={[
        { title: t('edit'), icon: Pencil, onSelect: () => editing.open(keyOf(price)) },
        keyOf(price) !== `own-${offer.currency}` && {
          title: t('remove'),
          icon: Trash2,
          onSelect: () => removing.open(keyOf(price)),
        },
      ]}
    />
  )
  const add = (
    <Button size="small" icon={Plus} onClick={() => editing.open()}>
      {t('addPrice')}
    </Button>
  )
  return (
    <Card title={t('prices')} description={t('pricesText')} action={add} flush>
      <Table
        label={t('prices')}
        rows={offer.prices}
        rowKey={keyOf}
        columns={[
          { title: t('item'), cell: (price) => <Identity title={price.name} /> },
          { title: t('currency'), from: 'medium', cell: (price) => price.currency },
          {
            title: t('monthly'),
            align: 'right',
            cell: (price) => formatMoney(price.monthly_fee, price.currency),
          },
          {
            title: t('annual'),
            align: 'right',
            from: 'small',
            cell: (price) => formatMoney(price.annual_fee, price.currency),
          },
          { title: t('actions'), hideTitle: true, cell: menu },
        ]}
      />
      {editing.value && <PriceDialog offer={offer} price={find(editing.value)} onClose={editing.close} />}
      {removed && (
        <Confirm
          title={t('removePrice', { name: removed.name, currency: removed.currency })}
          confirmLabel={t('remove')}
          onConfirm={() =>
            change(removePackagePrice, {
              params: { id: offer.id },
              query: { addon_id: removed.addon_id ?? undefined, currency: removed.currency },
            })
          }
          onClose={removing.close}
        />
      )}
    </Card>
  )
}
