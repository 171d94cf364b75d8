import { useEffect } from 'react'
import type { FieldValues, Path } from 'react-hook-form'
import { useSession } from '../session.ts'
import { stored } from '../storage.ts'
import type { FormOf } from './form.tsx'

/** For a sign-out. A login that merely ran out keeps them. */
export function forgetDrafts(): void {
  try {
    const prefix = stored('draft.').key
    for (const key of Object.keys(sessionStorage)) if (key.startsWith(prefix)) sessionStorage.removeItem(key)
  } catch {
    // A browser that blocks storage has kept none.
  }
}

/**
 * Keeps the named text fields and checkboxes in this tab across a reload, and returns the function that forgets them.
 * Never name a password or a card number.
 */
export function useDraft<Typed extends FieldValues, Checked>(
  form: FormOf<Typed, Checked>,
  name: string,
  fields: readonly Path<Typed>[],
): () => void {
  const session = useSession()
  // The tab outlasts a login that runs out, and a change of account.
  const key = `draft.${session?.userId}.${session?.viewer.clientId}.${name}`
  useEffect(() => {
    const draft = stored(key, 'tab')
    const saved = new URLSearchParams(draft.read() ?? '')
    const restored = fields
      .filter((field) => saved.has(field))
      .map((field) => {
        const text = saved.get(field)
        return [field, typeof form.getValues(field) === 'boolean' ? text === 'true' : text] as const
      })
    form.reset({ ...form.getValues(), ...Object.fromEntries(restored) }, { keepDefaultValues: true })
    return form.subscribe({
      name: fields,
      formState: { values: true },
      callback({ type }) {
        if (type !== 'change') return
        draft.write(
          String(new URLSearchParams(fields.map((field) => [field, String(form.getValues(field))]))),
        )
      },
    })
  }, [form, key, fields])
  return () => stored(key, 'tab').write(null)
}
