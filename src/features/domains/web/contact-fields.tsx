import { useMemo, type ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import * as z from 'zod'
import type { Address, PostalAddress } from '#features/addresses/contract.ts'
import { countryCodes, countryName } from '#shared/countries.ts'
import { Select } from '#ui/components/select.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, useForm, type FormOf } from '#ui/forms/form.tsx'
import {
  contactFields,
  contactRoles,
  type ContactRole,
  type Domain,
  type WrittenContacts,
} from '../contract.ts'
import { t } from './messages.ts'

const entry = z.discriminatedUnion('source', [
  z.object({ source: z.literal('owner') }),
  contactFields.extend({ source: z.literal('own') }),
])
const schema = z.object({
  contact: z.object({ owner: entry, admin: entry, billing: entry, technical: entry }),
})
type Checked = z.output<typeof schema>
export type ContactsForm = FormOf<z.input<typeof schema>, Checked>

const blank: PostalAddress = {
  first_name: '',
  last_name: '',
  company: '',
  email: '',
  phone: '',
  address1: '',
  address2: '',
  city: '',
  state: '',
  zip: '',
  country: '',
}
const fieldNames = contactFields.keyof().options

export const isSameContact = (one: PostalAddress, other: PostalAddress): boolean =>
  fieldNames.every((name) => one[name] === other[name])

export function useContactsForm({ owner = blank, ...others }: Partial<Domain['contact']>): ContactsForm {
  const start = (own: PostalAddress = owner): z.input<typeof entry> =>
    isSameContact(own, owner) ? { ...blank, source: 'owner' } : { ...own, source: 'own' }
  return useForm(schema, {
    contact: {
      owner: { ...owner, source: 'own' },
      admin: start(others.admin),
      billing: start(others.billing),
      technical: start(others.technical),
    },
  })
}

export function writeContacts({ contact }: Checked): WrittenContacts {
  const write = (role: ContactRole): WrittenContacts['owner'] => {
    const one = contact[role]
    return one.source === 'own' ? one : { delegate_contact: 'owner' }
  }
  return {
    owner: write('owner'),
    admin: write('admin'),
    billing: write('billing'),
    technical: write('technical'),
  }
}

interface Props {
  form: ContactsForm
  addresses: readonly Address[]
}

function Person({ form, addresses, role }: Props & { role: ContactRole }): ReactNode {
  const countries = useMemo(
    () =>
      countryCodes
        .map((value) => ({ value, label: countryName(value) }))
        .sort((one, other) => one.label.localeCompare(other.label)),
    [],
  )
  const text = (name: keyof PostalAddress, optional = false): ReactNode => (
    <TextField form={form} name={`contact.${role}.${name}`} label={t(name)} optional={optional} />
  )
  function fill(id: string): void {
    const address = addresses.find((one) => String(one.id) === id)
    if (!address) return
    for (const name of fieldNames)
      form.setValue(`contact.${role}.${name}`, address[name], { shouldDirty: true, shouldValidate: true })
  }
  return (
    <fieldset aria-label={t(role)} className="flex min-w-0 flex-col gap-4">
      {addresses.length > 0 && (
        <Select
          aria-label={t('fillFrom')}
          value=""
          onChange={(event) => fill(event.target.value)}
          options={[
            { value: '', label: t('fillFrom') },
            ...addresses.map((one) => ({
              value: String(one.id),
              label: `${one.first_name} ${one.last_name}, ${one.address1}, ${one.city}`,
            })),
          ]}
        />
      )}
      <FieldRow>
        {text('first_name')}
        {text('last_name')}
        {text('company', true)}
      </FieldRow>
      <FieldRow>
        {text('email')}
        {text('phone')}
      </FieldRow>
      <FieldRow>
        {text('address1')}
        {text('address2', true)}
      </FieldRow>
      <FieldRow>
        {text('city')}
        {text('state', true)}
      </FieldRow>
      <FieldRow>
        {text('zip', true)}
        <SelectField
          form={form}
          name={`contact.${role}.country`}
          label={t('country')}
          options={[{ value: '', label: t('choose') }, ...countries]}
        />
      </FieldRow>
    </fieldset>
  )
}

export function ContactFields(props: Props): ReactNode {
  const contact = useWatch({ control: props.form.control, name: 'contact' })
  const options = [
    { value: 'owner', label: t('sameAsOwner') },
    { value: 'own', label: t('somebodyElse') },
  ]
  return contactRoles.map((role) => (
    <div key={role} className="flex flex-col gap-4">
      {role !== 'owner' && (
        <SelectField form={props.form} name={`contact.${role}.source`} label={t(role)} options={options} />
      )}
      {contact[role].source === 'own' && <Person {...props} role={role} />}
    </div>
  ))
}
