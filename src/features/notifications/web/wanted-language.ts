import { isLanguage, reader, type Language } from '#shared/language.ts'
import type { Search } from '#ui/screens/screen.ts'

export interface Wanted {
  language: Language
}

/** The language whose mail is being reworded: the one in the address, or else the page's. */
export function wantedIn({ language }: Search): Wanted {
  return { language: isLanguage(language) ? language : reader().language }
}
