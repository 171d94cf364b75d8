import type { ReactNode } from 'react'
import { useController, type FieldValues, type Path } from 'react-hook-form'
import type { FormOf } from './form.tsx'

interface ChecklistProps<Typed extends FieldValues, Checked> {
  form: FormOf<Typed, Checked>
  name: Path<Typed>
  label: string
  hint?: string
  options: { value: string | number; label: string }[]
}

/** Any number of the options, as a list of their values. Values that no option has are kept. */
export function ChecklistField<Typed extends FieldValues, Checked>(
  props: ChecklistProps<Typed, Checked>,
): ReactNode {
  const { form, name, label, hint, options } = props
  const { field, fieldState } = useController({ control: form.control, name })
  const value: unknown = field.value
  const chosen: unknown[] = Array.isArray(value) ? value : []
  const error = fieldState.error?.message
  return (
    <fieldset name={name} className="min-w-0">
      <legend className="mb-1.5 text-sm font-medium">{label}</legend>
      <div className="grid max-h-56 grid-cols-1 gap-x-4 overflow-y-auto rounded-lg border px-3 py-2 @sm:grid-cols-2 @xl:grid-cols-3">
        {options.map((option) => (
          <label key={option.value} className="flex min-w-0 items-center gap-2.5 py-1">
            <input
              type="checkbox"
              className="size-4 shrink-0"
              checked={chosen.includes(option.value)}
              onChange={({ target }) =>
                field.onChange(
                  target.checked ? [...chosen, option.value] : chosen.filter((one) => one !== option.value),
                )
              }
            />
            <span className="truncate">{option.label}</span>
          </label>
        ))}
      </div>
      <p aria-live="polite" className={`text-xs not-empty:mt-1.5 ${error ? 'text-danger' : 'text-muted'}`}>
        {error ?? hint}
      </p>
    </fieldset>
  )
}
