import { Globe, Plus, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { useFieldArray } from 'react-hook-form'
import * as z from 'zod'
import { companySettings } from '#features/brands/web/index.ts'
import { amountField } from '#shared/amount-fields.ts'
import { invalid } from '#shared/api/errors.ts'
import { listField, orNull } from '#shared/blank-fields.ts'
import { formatMoney } from '#shared/money.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { Badge } from '#ui/components/badge.tsx'
import { Button, IconButton } from '#ui/components/button.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { CheckboxField, TextAreaField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, useForm } from '#ui/forms/form.tsx'
import { EditableTable } from '#ui/table/editable-table.tsx'
import { tldFieldSchema } from '../contract.ts'
import { listAllTlds, saveTld, type StaffTld } from '../staff-contract.ts'
import { t } from './ending-messages.ts'

const fees = ['register_fee', 'renew_fee', 'transfer_fee', 'privacy_fee'] as const
const blankPrice = { currency: '', register_fee: '', renew_fee: '', transfer_fee: '', privacy_fee: '' }

const answer = z.string().transform((line) => {
  const [value = '', ...label] = line.split('=')
  return { value: value.trim(), label: label.join('=').trim() || value.trim() }
})
const endingForm = saveTld.body.extend({
  prices: z.array(saveTld.body.shape.prices.element.extend({ privacy_fee: orNull(amountField) })),
  fields: z.array(tldFieldSchema.extend({ options: listField(answer, 300) })),
})

function Part({
  legend,
  onRemove,
  children,
}: {
  legend: string
  onRemove: (() => void) | undefined
  children: ReactNode
}): ReactNode {
  return (
    <div role="group" aria-label={legend} className="flex flex-col gap-3 rounded-lg border p-3">
      <div className="flex min-h-8 items-center justify-between gap-3 text-sm text-muted">
        {legend}
        {onRemove && <IconButton icon={Trash2} label={t('remove')} onClick={onRemove} />}
      </div>
      {children}
    </div>
  )
}

function EndingDialog({ ending, onClose }: { ending: StaffTld | undefined; onClose: () => void }): ReactNode {
  const all = useData(listAllTlds)
  const form = useForm(endingForm, {
    ...(ending ?? { tld: '', position: 100, is_sold: true, needs_phone: true }),
    prices: ending?.prices ?? [{ ...blankPrice, currency: companySettings().currency }],
    fields: (ending?.fields ?? []).map((field) => ({
      ...field,
      options: field.options.map(({ value, label }) => `${value}=${label}`).join('\n'),
    })),
  })
  const prices = useFieldArray({ control: form.control, name: 'prices' })
  const questions = useFieldArray({ control: form.control, name: 'fields' })
  const save = async (body: z.output<typeof endingForm>): Promise<void> => {
    if (!ending && all.some(({ tld }) => tld === body.tld)) throw invalid({ tld: t('exists') })
    await change(saveTld, { body })
  }
  return (
    <DialogForm
      {...{ form, onClose }}
      wide
      title={ending ? t('edit', { tld: ending.tld }) : t('add')}
      submit={t('save')}
      onSubmit={save}
    >
      <FieldRow>
        {!ending && <TextField form={form} name="tld" label={t('ending')} placeholder="com" mono />}
        <TextField
          form={form}
          name="position"
          label={t('position')}
          hint={t('positionHint')}
          inputMode="numeric"
        />
      </FieldRow>
      <div className="flex flex-wrap gap-x-6 gap-y-2">
        <CheckboxField form={form} name="is_sold" label={t('sold')} />
        <CheckboxField form={form} name="allows_idn" label={t('idn')} />
        <CheckboxField form={form} name="needs_phone" label={t('phone')} />
      </div>
      {prices.fields.map(({ id }, index) => (
        <Part key={id} legend={t('price')} onRemove={index > 0 ? () => prices.remove(index) : undefined}>
          <div className="grid grid-cols-2 gap-3 @lg:grid-cols-5">
            <TextField form={form} name={`prices.${index}.currency`} label={t('currency')} mono />
            {fees.map((fee) => (
              <TextField
                key={fee}
                form={form}
                name={`prices.${index}.${fee}`}
                label={t(fee)}
                inputMode="decimal"
                optional={fee === 'privacy_fee'}
              />
            ))}
          </div>
        </Part>
      ))}
      {questions.fields.map(({ id }, index) => (
        <Part key={id} legend={t('question')} onRemove={() => questions.remove(index)}>
          <FieldRow>
            <TextField form={form} name={`fields.${index}.label`} label={t('label')} />
            <TextField form={form} name={`fields.${index}.name`} label={t('key')} mono />
          </FieldRow>
          <TextAreaField
            form={form}
            name={`fields.${index}.options`}
            label={t('options')}
            hint={t('optionsHint')}
            rows={3}
            optional
            mono
          />
          <CheckboxField form={form} name={`fields.${index}.required`} label={t('required')} />
        </Part>
      ))}
      <div className="flex flex-wrap gap-2">
        <Button size="small" icon={Plus} onClick={() => prices.append(blankPrice)}>
          {t('addPrice')}
        </Button>
        <Button
          size="small"
          icon={Plus}
          onClick={() => questions.append({ name: '', label: '', required: true, options: '' })}
        >
          {t('addQuestion')}
        </Button>
      </div>
    </DialogForm>
  )
}

function feeIn(fee: 'register_fee' | 'renew_fee'): (ending: StaffTld) => string {
  return ({ prices }) =>
    prices
      .map((price) => formatMoney(price[fee], price.currency))
      .slice(0, 2)
      .join(' · ')
}

export default function EndingsScreen(): ReactNode {
  return (
    <EditableTable
      title={t('title')}
      description={t('description')}
      addLabel={t('add')}
      rows={useData(listAllTlds)}
      nameOf={({ tld }) => `.${tld}`}
      empty={<EmptyState icon={Globe} title={t('empty')} text={t('emptyText')} />}
      editor={(ending, onClose) => <EndingDialog {...{ ending, onClose }} />}
      columns={[
        { title: t('ending'), cell: ({ tld }) => <Identity title={`.${tld}`} /> },
        { title: t('register_fee'), align: 'right', from: 'small', cell: feeIn('register_fee') },
        { title: t('renew_fee'), align: 'right', from: 'medium', cell: feeIn('renew_fee') },
        {
          title: t('sold'),
          cell: ({ is_sold }) => (
            <Badge tone={is_sold ? 'success' : 'neutral'}>{t(is_sold ? 'sold' : 'offSale')}</Badge>
          ),
        },
      ]}
    />
  )
}

EndingsScreen.prefetch = () => prefetch(listAllTlds)
