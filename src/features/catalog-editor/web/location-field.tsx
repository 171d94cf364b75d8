import { useState, type ReactNode } from 'react'
import { useController, type FieldValues, type Path } from 'react-hook-form'
import { addLocation, listLocations, type Location } from '#features/catalog/contract.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import { useForm, type FormOf } from '#ui/forms/form.tsx'
import { countryOptions, toChoose } from '#ui/forms/options.ts'
import { useMay } from '#ui/session.ts'
import { replaceLocation } from '../contract.ts'
import { t } from './messages.ts'

const wholeList = { query: { pageSize: 2000 } }
export const prefetchLocations = (): Promise<unknown> => prefetch(listLocations, wholeList)
export const useLocations = (): Location[] => useData(listLocations, wholeList).items

interface LocationDialogProps {
  location?: Location | undefined
  onAdded?: (id: number) => void
  onClose: () => void
}

export function LocationDialog({ location, onAdded, onClose }: LocationDialogProps): ReactNode {
  const form = useForm(addLocation.body, location ?? { location: '', location_code: '', country: '' })
  return (
    <DialogForm
      {...{ form, onClose }}
      title={location ? t('editNamed', { name: location.location }) : t('addLocation')}
      submit={t('save')}
      onSubmit={(body) =>
        location
          ? change(replaceLocation, { params: { id: location.id }, body })
          : change(addLocation, { body }).then(({ id }) => onAdded?.(id))
      }
    >
      <TextField form={form} name="location" label={t('name')} placeholder="Amsterdam" />
      {!location && (
        <TextField form={form} name="location_code" label={t('code')} placeholder="eu-west" mono />
      )}
      <SelectField form={form} name="country" label={t('country')} options={countryOptions()} />
    </DialogForm>
  )
}

/** Chooses a location's id, and lets an administrator add one on the spot. Call `prefetchLocations` first. */
export function LocationField<Typed extends FieldValues, Checked>(props: {
  form: FormOf<Typed, Checked>
  name: Path<Typed>
}): ReactNode {
  const [isAdding, setAdding] = useState(false)
  const { field } = useController({ control: props.form.control, name: props.name })
  const options = useLocations().map(({ id, location }) => ({ value: String(id), label: location }))
  return (
    <div className="relative min-w-0">
      <SelectField {...props} label={t('location')} options={toChoose(options)} />
      {useMay()(addLocation) && (
        <button
          type="button"
          className="absolute -top-0.5 right-0 h-6 rounded-xs text-sm font-medium text-accent"
          onClick={() => setAdding(true)}
        >
          {t('newLocation')}
        </button>
      )}
      {isAdding && <LocationDialog onAdded={field.onChange} onClose={() => setAdding(false)} />}
    </div>
  )
}
