/** The source is English. Each other language has a folder in `languages/`. */
export const languages = {
  en: { name: 'English', locale: 'en-US' },
  de: { name: 'Deutsch', locale: 'de-DE' },
} as const
export type Language = keyof typeof languages

export function isLanguage(code: unknown): code is Language {
  return typeof code === 'string' && Object.hasOwn(languages, code)
}

/** Names the language of the pages, where it is not the browser's. */
export const languageCookie = 'porthole_language'

declare global {
  /** Set by the build: the browser's code is built once for each language, with its texts in place. */
  var portholeLanguage: Language | undefined
}

/** For whom text is being written. Only the server translates while it runs. */
export interface Reader {
  language: Language
  /** Unless given, the browser's. */
  timeZone?: string | undefined
  /** The translation of the message `namespace:key`, with its placeholders. */
  message?(id: string, english: string): string | undefined
  /** Translates a text whose values are filled in already. */
  prose?(english: string, isTitle?: boolean): string
  /** Writes a value as its placeholder asks: `{{name, format}}`. */
  format?(value: string, format: string): string
}

let current: Reader = { language: globalThis.portholeLanguage ?? 'en' }

export function reader(): Reader {
  return current
}

/** Writes texts, dates and amounts for `given`. `write` must not be asynchronous, or other code would too. */
export function withReader<Result>(given: Reader, write: () => Result): Result {
  const outer = current
  current = given
  try {
    return write()
  } finally {
    current = outer
  }
}

/** The reader's, for `Intl`. */
export function locale(): string {
  return languages[current.language].locale
}

/** A text that the server wrote or stored in English, in the reader's language. What is not ours stays as it is. */
export function prose(english: string): string {
  return current.prose?.(english) ?? english
}

/** As `prose`, for a task's title. That alone may be a verb and a name: elsewhere "Start 10" is a package. */
export function titleProse(english: string): string {
  return current.prose?.(english, true) ?? english
}

/** As `prose`, for a text that the provider may have rewritten: only one that is still ours, to the letter. */
export function standardProse(text: string): string {
  return current.message?.('', text) ?? text
}

/** "9.975" with the reader's decimal mark. */
export function withDecimalMark(decimal: string): string {
  return decimal.replace(/^(-?\d+)\.(?=\d+$)/, `$1${(0.5).toLocaleString(locale()).charAt(1)}`)
}
