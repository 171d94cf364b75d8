import { Pencil, Plus, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { setMeter } from '#features/catalog/contract.ts'
import { formatMoney } from '#shared/money.ts'
import { change } from '#ui/api/queries.ts'
import { ActionMenu } from '#ui/components/action-menu.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, useForm } from '#ui/forms/form.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { removeMeter, type PackageDetail } from '../contract.ts'
import { t } from './messages.ts'

type Meter = PackageDetail['meters'][number]
const keyOf = ({ metric, currency }: Meter): string => `${metric}-${currency}`
/** What the portal measures by itself. Other use is reported through the API. */
const metrics = ['bandwidth', 'disk', 'autoscale', 'cloudflare-transfer', 'cloudflare-requests'] as const
const blank = {
  metric: 'bandwidth',
  name: '',
  unit: 'GB',
  unit_size: 1024,
  included: 0,
  aggregation: 'sum',
  unit_fee: '',
} as const

function MeterDialog({
  offer,
  meter,
  onClose,
}: {
  offer: PackageDetail
  meter: Meter | undefined
  onClose: () => void
}): ReactNode {
  const form = useForm(setMeter.body, meter ?? { ...blank, currency: offer.currency })
  return (
    <DialogForm
      {...{ form, onClose }}
      wide
      title={meter ? `${meter.name} · ${meter.currency}` : t('meter')}
      submit={t('save')}
      onSubmit={(body) => change(setMeter, { params: { id: offer.id }, body })}
    >
      {!meter && (
        <FieldRow>
          <SelectField
            form={form}
            name="metric"
            label={t('metric')}
            options={metrics.map((value) => ({ value, label: t(`metric.${value}`) }))}
          />
          <TextField form={form} name="currency" label={t('currency')} mono />
        </FieldRow>
      )}
      <FieldRow>
        <TextField form={form} name="name" label={t('meterName')} />
        <SelectField
          form={form}
          name="aggregation"
          label={t('aggregation')}
          options={(['sum', 'peak'] as const).map((value) => ({ value, label: t(value) }))}
        />
      </FieldRow>
      <FieldRow>
        <TextField form={form} name="unit" label={t('unit')} />
        <TextField form={form} name="unit_fee" label={t('unitFee')} inputMode="decimal" />
      </FieldRow>
      <FieldRow>
        <TextField
          form={form}
          name="unit_size"
          label={t('unitSize')}
          hint={t('unitSizeHint')}
          inputMode="numeric"
        />
        <TextField
          form={form}
          name="included"
          label={t('included')}
          hint={`${t('unitSizeHint')} ${t('includedHint')}`}
          inputMode="numeric"
        />
      </FieldRow>
    </DialogForm>
  )
}

export function MetersCard({ offer }: { offer: PackageDetail }): ReactNode {
  const [editing, removing] = [useOpenForm('meter'), useOpenForm('remove-meter')]
  const find = (key: string | undefined): Meter | undefined =>
    offer.meters.find((meter) => keyOf(meter) === key)
  const removed = find(removing.value)
  const add = (
    <Button size="small" icon={Plus} onClick={() => editing.open()}>
      {t('addMeter')}
    </Button>
  )
  return (
    <Card title={t('meters')} description={t('metersText')} action={add} flush>
      {offer.meters.length === 0 && <p className="p-5 text-muted">{t('noMeters')}</p>}
      <Rows>
        {offer.meters.map((meter) => (
          <Row
            key={keyOf(meter)}
            title={meter.name}
            detail={t('meterTerms', { fee: formatMoney(meter.unit_fee, meter.currency), unit: meter.unit })}
          >
            <ActionMenu
              label={t('actionsFor', { name: `${meter.name}, ${meter.currency}` })}
              actions={[
                { title: t('edit'), icon: Pencil, onSelect: () => editing.open(keyOf(meter)) },
                { title: t('remove'), icon: Trash2, onSelect: () => removing.open(keyOf(meter)) },
              ]}
            />
          </Row>
        ))}
      </Rows>
      {editing.value && <MeterDialog offer={offer} meter={find(editing.value)} onClose={editing.close} />}
      {removed && (
        <Confirm
          title={t('removeMeter', { name: removed.name, currency: removed.currency })}
          confirmLabel={t('remove')}
          onConfirm={() =>
            change(removeMeter, {
              params: { id: offer.id },
              query: { metric: removed.metric, currency: removed.currency },
            })
          }
          onClose={removing.close}
        />
      )}
    </Card>
  )
}
