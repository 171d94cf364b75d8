import { languageCookie, reader, type Language } from '#shared/language.ts'

/** Keeps a choice in this browser, or with null forgets it. False where the browser refuses the cookie. */
export function keepLanguage(language: Language | null): boolean {
  const cookie = `${languageCookie}=${language ?? ''}`
  document.cookie = `${cookie}; path=/; samesite=lax; max-age=${language ? 31_536_000 : 0}`
  return document.cookie.includes(cookie)
}

/** The server sends each language's own build, so a change loads the page again. */
export function switchLanguage(language: Language): void {
  const isNew = !document.cookie.includes(`${languageCookie}=${language}`)
  if (keepLanguage(language) && isNew && language !== reader().language) location.reload()
}
