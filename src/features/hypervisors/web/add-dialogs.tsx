import type { ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import { LocationField } from '#features/catalog-editor/web/index.ts'
import { change } from '#ui/api/queries.ts'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, useForm } from '#ui/forms/form.tsx'
import { addHypervisor, addImage } from '../contract.ts'
import { t } from './messages.ts'

export function AddHypervisorDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm(addHypervisor.body, {
    name: '',
    location_id: '',
    address: { driver: 'libvirt', url: '', fingerprint: '', token: '' },
  })
  const driver = useWatch({ control: form.control, name: 'address.driver' })
  return (
    <DialogForm
      {...{ form, onClose }}
      wide
      title={t('add')}
      description={t('addText')}
      submit={t('add')}
      onSubmit={(body) => change(addHypervisor, { body })}
    >
      <FieldRow>
        <TextField form={form} name="name" label={t('name')} />
        <LocationField form={form} name="location_id" />
      </FieldRow>
      <FieldRow>
        <SelectField
          form={form}
          name="address.driver"
          label={t('driver')}
          options={(['libvirt', 'proxmox'] as const).map((value) => ({ value, label: t(value) }))}
        />
        <TextField
          form={form}
          name="address.url"
          label={t('url')}
          placeholder="https://host.example:7444"
          mono
        />
      </FieldRow>
      <TextField form={form} name="address.fingerprint" label={t('fingerprint')} mono />
      <TextField
        form={form}
        name="address.token"
        label={t('token')}
        type="password"
        autoComplete="new-password"
        mono
      />
      {driver === 'proxmox' && (
        <div className="grid grid-cols-2 gap-4">
          {(['node', 'bridge', 'storage', 'image_storage'] as const).map((name) => (
            <TextField key={name} form={form} name={`address.${name}`} label={t(name)} mono />
          ))}
        </div>
      )}
    </DialogForm>
  )
}

export function AddImageDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm(addImage.body, { distribution: '', version: '', file: '', min_disk: 10_240 })
  return (
    <DialogForm
      {...{ form, onClose }}
      title={t('addImage')}
      description={t('addImageText')}
      submit={t('addImage')}
      onSubmit={(body) => change(addImage, { body })}
    >
      <FieldRow>
        <TextField form={form} name="distribution" label={t('distribution')} placeholder="Debian" />
        <TextField form={form} name="version" label={t('version')} />
      </FieldRow>
      <TextField form={form} name="file" label={t('file')} placeholder="debian-12.qcow2" mono />
      <TextField form={form} name="min_disk" label={t('minDisk')} inputMode="numeric" />
    </DialogForm>
  )
}
