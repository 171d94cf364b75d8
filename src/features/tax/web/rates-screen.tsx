import { Percent, Plus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { dateOf, formatCalendarDate } from '#shared/calendar.ts'
import { countryName } from '#shared/countries.ts'
import { change } from '#ui/api/queries.ts'
import { Button } from '#ui/components/button.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { formatPercent } from '#ui/format.ts'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, useForm } from '#ui/forms/form.tsx'
import { countryOptions } from '#ui/forms/options.ts'
import { useOpenForm } from '#ui/screens/open-form.ts'
import type { Visit } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { listTaxRates, setTaxRate, type TaxRate } from '../staff-contract.ts'
import { t } from './rate-messages.ts'

function RateDialog({ tax, onClose }: { tax?: TaxRate; onClose: () => void }): ReactNode {
  const [today] = useState(() => dateOf(new Date()))
  const form = useForm(setTaxRate.body, {
    country: '',
    state: '',
    name: '',
    rate: '',
    ...tax,
    first_day: today,
  })
  return (
    <DialogForm
      {...{ form, onClose }}
      title={t('set')}
      description={t('setText')}
      submit={t('set')}
      onSubmit={(body) => change(setTaxRate, { body })}
    >
      <FieldRow>
        <SelectField form={form} name="country" label={t('country')} options={countryOptions()} />
        <TextField form={form} name="state" label={t('state')} hint={t('stateHint')} optional />
      </FieldRow>
      <TextField form={form} name="name" label={t('name')} placeholder="VAT" />
      <FieldRow>
        <TextField form={form} name="rate" label={t('percent')} inputMode="decimal" />
        <TextField form={form} name="first_day" label={t('from')} type="date" />
      </FieldRow>
    </DialogForm>
  )
}

function ChangeButton({ tax }: { tax: TaxRate }): ReactNode {
  const editing = useOpenForm('set')
  return (
    <>
      <Button size="small" onClick={() => editing.open(tax.id)}>
        {t('change')}
      </Button>
      {editing.value === String(tax.id) && <RateDialog tax={tax} onClose={editing.close} />}
    </>
  )
}

const rates = defineList({
  endpoint: listTaxRates,
  label: t('title'),
  rowKey: (tax) => tax.id,
  columns: [
    {
      title: t('place'),
      sortBy: 'country',
      cell: (tax) => (
        <Identity
          title={[countryName(tax.country), tax.state].filter(Boolean).join(', ')}
          detail={tax.name}
        />
      ),
    },
    { title: t('rate'), align: 'right', cell: (tax) => formatPercent(tax.rate) },
    {
      title: t('from'),
      sortBy: 'first_day',
      from: 'small',
      cell: (tax) => formatCalendarDate(tax.first_day),
    },
    { title: t('until'), from: 'medium', cell: (tax) => tax.last_day && formatCalendarDate(tax.last_day) },
    { title: t('change'), hideTitle: true, cell: (tax) => !tax.last_day && <ChangeButton tax={tax} /> },
  ],
})

export default function RatesScreen(): ReactNode {
  const adding = useOpenForm('set')
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => adding.open()}>
      {t('set')}
    </Button>
  )
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} actions={add} />
      <DataTable
        list={rates}
        empty={<EmptyState icon={Percent} title={t('empty')} text={t('emptyText')} action={add} />}
      />
      {adding.value === 'new' && <RateDialog onClose={adding.close} />}
    </>
  )
}

RatesScreen.prefetch = ({ search }: Visit) => prefetchList(rates, search)
