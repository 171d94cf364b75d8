import { Puzzle } from 'lucide-react'
import type { ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import { containerServices } from '#shared/container-services.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, useForm } from '#ui/forms/form.tsx'
import { toChoose } from '#ui/forms/options.ts'
import { EditableTable } from '#ui/table/editable-table.tsx'
import {
  addAddon,
  addonClasses,
  listStaffAddons,
  renameAddon,
  type AddonClass,
  type StaffAddon,
} from '../contract.ts'
import { t } from './messages.ts'

const units: Partial<Record<AddonClass, 'megabytes' | 'workers'>> = {
  disk: 'megabytes',
  bandwidth: 'megabytes',
  'php-workers': 'workers',
  'autoscale-container': 'workers',
  'autoscale-workers': 'workers',
}

function AddDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm(addAddon.body, {
    name: '',
    description: '',
    identity: '',
    class_type: 'disk',
    amount: 1,
  })
  const kind = useWatch({ control: form.control, name: 'class_type' })
  const unit = units[kind]
  return (
    <DialogForm
      {...{ form, onClose }}
      title={t('addAddon')}
      submit={t('save')}
      onSubmit={(body) => change(addAddon, { body: { ...body, amount: unit ? body.amount : 1 } })}
    >
      <FieldRow>
        <TextField form={form} name="name" label={t('name')} />
        <TextField form={form} name="identity" label={t('identity')} placeholder="disk-25" mono />
      </FieldRow>
      <TextField form={form} name="description" label={t('about')} optional />
      <SelectField
        form={form}
        name="class_type"
        label={t('gives')}
        options={addonClasses.map((value) => ({ value, label: t(`class.${value}`) }))}
      />
      {unit && <TextField form={form} name="amount" label={t(unit)} inputMode="numeric" />}
      {kind === 'container' && (
        <FieldRow>
          <SelectField
            form={form}
            name="service"
            label={t('service')}
            options={toChoose(containerServices.map((value) => ({ value, label: value })))}
          />
          <TextField form={form} name="release" label={t('release')} placeholder="7" />
        </FieldRow>
      )}
    </DialogForm>
  )
}

function RenameDialog({ addon, onClose }: { addon: StaffAddon; onClose: () => void }): ReactNode {
  const form = useForm(renameAddon.body, addon)
  return (
    <DialogForm
      {...{ form, onClose }}
      title={t('editNamed', { name: addon.name })}
      submit={t('save')}
      onSubmit={(body) => change(renameAddon, { params: { id: addon.id }, body })}
    >
      <TextField form={form} name="name" label={t('name')} />
      <TextField form={form} name="description" label={t('about')} optional />
    </DialogForm>
  )
}

function gives({ class_type }: StaffAddon): string {
  const known = addonClasses.find((one) => one === class_type)
  return known ? t(`class.${known}`) : ''
}

export default function AddonsScreen(): ReactNode {
  return (
    <EditableTable
      title={t('addons')}
      description={t('addonsText')}
      addLabel={t('addAddon')}
      rows={useData(listStaffAddons)}
      nameOf={(addon) => addon.name}
      empty={<EmptyState icon={Puzzle} title={t('noAddons')} text={t('noAddonsText')} />}
      editor={(addon, onClose) =>
        addon ? <RenameDialog {...{ addon, onClose }} /> : <AddDialog onClose={onClose} />
      }
      columns={[
        { title: t('addon'), cell: (addon) => <Identity title={addon.name} detail={addon.description} /> },
        { title: t('gives'), from: 'medium', cell: gives },
        { title: t('offeredWith'), from: 'small', align: 'right', cell: (addon) => addon.package_count },
      ]}
    />
  )
}

AddonsScreen.prefetch = () => prefetch(listStaffAddons)
