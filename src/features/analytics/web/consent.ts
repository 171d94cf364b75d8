import { stored } from '#ui/storage.ts'
import { createStore } from '#ui/store.ts'

const saved = stored('consent')

/** `granted`, `denied`, or null until the visitor chooses. */
export const consent = createStore(saved.read())

function apply(choice: string | null): void {
  const wasGranted = consent.get() === 'granted'
  consent.set(choice)
  // Scripts cannot be unloaded.
  if (wasGranted && choice !== 'granted') location.reload()
}

export function chooseConsent(choice: 'granted' | 'denied'): void {
  saved.write(choice)
  apply(choice)
}

/** Follows a choice that is made in another tab. */
export function followConsent({ key }: StorageEvent): void {
  if (key === saved.key || key === null) apply(saved.read())
}
