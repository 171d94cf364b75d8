import { useEffect, type ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import * as z from 'zod'
import { formatMoney } from '#shared/money.ts'
import { change, useData } from '#ui/api/queries.ts'
import { Fact, Facts } from '#ui/components/facts.tsx'
import type { Option } from '#ui/components/select.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { formatBytes, formatDate } from '#ui/format.ts'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { SelectField } from '#ui/forms/fields.tsx'
import { useForm } from '#ui/forms/form.tsx'
import { getPlanChoices, makePlan, type ImportedService } from '../../whmcs-calls.ts'
import { t } from './service-messages.ts'

const schema = z.object({
  package_id: z.string().min(1, t('choose')),
  app_id: z.string(),
  location_id: z.string(),
})

const toOption = ({ id, name }: { id: number; name: string }): Option => ({ value: String(id), label: name })

export function priceOf({ amount, currency, months }: ImportedService): string {
  return t('perTerm', { price: formatMoney(amount, currency), count: months })
}

export function PlanDialog({ id, onClose }: { id: number; onClose: () => void }): ReactNode {
  const { service, packages, locations } = useData(getPlanChoices, { params: { id } })
  const form = useForm(schema, { package_id: '', app_id: '', location_id: String(locations[0]?.id ?? '') })
  const packageId = useWatch({ control: form.control, name: 'package_id' })
  const apps = packages.find((one) => String(one.id) === packageId)?.apps
  const firstApp = String(apps?.[0]?.id ?? '')
  useEffect(() => form.setValue('app_id', firstApp), [form, packageId, firstApp])

  return (
    <DialogForm
      title={t('giveTitle', { nickname: service.nickname })}
      description={t('giveText')}
      form={form}
      submit={t('create')}
      onSubmit={(body) => change(makePlan, { params: { id }, body }).then(() => toast(t('started')))}
      onClose={onClose}
    >
      <Facts>
        <Fact label={t('service')}>{service.package_name}</Fact>
        <Fact label={t('price')}>{priceOf(service)}</Fact>
        <Fact label={t('nextBill')}>{formatDate(service.next_bill_date)}</Fact>
      </Facts>
      <SelectField
        form={form}
        name="package_id"
        label={t('package')}
        options={[
          { value: '', label: t('choose') },
          ...packages.map((one) =>
            toOption({ ...one, name: `${one.name} · ${formatBytes(one.disk * 1024 ** 2)}` }),
          ),
        ]}
      />
      {apps && <SelectField form={form} name="app_id" label={t('app')} options={apps.map(toOption)} />}
      <SelectField form={form} name="location_id" label={t('location')} options={locations.map(toOption)} />
    </DialogForm>
  )
}
