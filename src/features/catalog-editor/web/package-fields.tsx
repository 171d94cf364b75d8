import type { ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import * as z from 'zod'
import { hostingTypeOf } from '#features/services/contract.ts'
import { useData } from '#ui/api/queries.ts'
import { Badge } from '#ui/components/badge.tsx'
import { ChecklistField } from '#ui/forms/checklist-field.tsx'
import { CheckboxField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, type FormOf } from '#ui/forms/form.tsx'
import { addPackage, listStaffApps, type PackageType, type StaffPackage } from '../contract.ts'
import { t } from './messages.ts'

const gigabytes = z
  .string()
  .trim()
  .regex(/^\d{1,7}([.,]\d{1,2}|\.\d{3,10})?$/, t('gigabytes'))
  .transform((typed) => Math.round(Number(typed.replace(',', '.')) * 1024))

/** People think in gigabytes, and the API in megabytes. */
export const packageForm = addPackage.body.extend({ disk: gigabytes, bandwidth: gigabytes, ram: gigabytes })
export type TypedPackage = z.input<typeof packageForm>
export type CheckedPackage = z.output<typeof packageForm>

export function typedPackage(offer: StaffPackage): TypedPackage {
  const { disk, bandwidth, ram } = offer
  return { ...offer, disk: String(disk / 1024), bandwidth: String(bandwidth / 1024), ram: String(ram / 1024) }
}

const hosting = [
  'primary_accounts',
  'staging_accounts',
  'dev_accounts',
  'disk',
  'bandwidth',
  'concurrent_users',
] as const
const machine = ['cpu', 'ram', 'disk', 'bandwidth'] as const
const hardware = [...machine, 'inventory_units'] as const
type Size = (typeof hosting | typeof hardware)[number] | 'child_accounts'

const sizesOf: Record<PackageType, readonly Size[]> = {
  'virt-guest-cloud': hosting,
  shared: hosting,
  'shared-reseller': [...hosting, 'child_accounts'],
  'virt-guest': machine,
  dedicated: hardware,
  'enterprise-cloud': hardware,
  colocation: ['bandwidth', 'inventory_units'],
  generic: ['inventory_units'],
  ssl: [],
}

/** The form keeps what was typed for another type, and that must not be saved. */
export function withOwnSizes(body: CheckedPackage): CheckedPackage {
  const others = [...hosting, ...machine, 'child_accounts' as const].filter(
    (size) => !sizesOf[body.type].includes(size),
  )
  return {
    ...body,
    ...Object.fromEntries(others.map((size) => [size, 0])),
    app_types: hostingTypeOf(body.type) ? body.app_types : [],
  }
}

export function ShopBadge({ offer }: { offer: StaffPackage }): ReactNode {
  if (!offer.is_orderable) return <Badge>{t('offSale')}</Badge>
  return offer.listed_at.length > 0 ? (
    <Badge tone="success">{t('listed')}</Badge>
  ) : (
    <Badge tone="warning">{t('unlisted')}</Badge>
  )
}

export function PackageFields({ form }: { form: FormOf<TypedPackage, CheckedPackage> }): ReactNode {
  const type = useWatch({ control: form.control, name: 'type' })
  const apps = useData(listStaffApps).map((app) => ({ value: app.type, label: app.name }))
  const money = { form, inputMode: 'decimal' } as const
  return (
    <>
      <FieldRow>
        <TextField form={form} name="name" label={t('name')} />
        <TextField form={form} name="description" label={t('about')} optional />
      </FieldRow>
      <div className="grid grid-cols-1 gap-4 empty:hidden @xs:grid-cols-2 @xl:grid-cols-3">
        {sizesOf[type].map((size) => (
          <TextField
            key={size}
            form={form}
            name={size}
            label={t(`size.${size}`)}
            inputMode="decimal"
            optional={size === 'inventory_units'}
          />
        ))}
      </div>
      {hostingTypeOf(type) && (
        <ChecklistField form={form} name="app_types" label={t('apps')} options={apps} />
      )}
      <div className="grid grid-cols-1 gap-4 @xs:grid-cols-2 @xl:grid-cols-4">
        <TextField {...money} name="monthly_fee" label={t('monthly')} />
        <TextField {...money} name="annual_fee" label={t('annual')} />
        <TextField {...money} name="biennial_fee" label={t('biennial')} hint={t('longHint')} optional />
        <TextField {...money} name="triennial_fee" label={t('triennial')} optional />
      </div>
      <div className="flex flex-wrap gap-x-6 gap-y-2">
        <CheckboxField form={form} name="is_orderable" label={t('orderable')} />
        <CheckboxField form={form} name="is_featured" label={t('featured')} />
        {type === 'virt-guest-cloud' && <CheckboxField form={form} name="is_cluster" label={t('cluster')} />}
      </div>
    </>
  )
}
