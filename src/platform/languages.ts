import { readdirSync, readFileSync } from 'node:fs'
import * as z from 'zod'
import { isLanguage, reader, withReader, type Language, type Reader } from '#shared/language.ts'
import { createPhrasebook, type Phrasebook } from './phrasebook.ts'

/** This module is two folders down both as source (`src/platform`) and when built (`dist/server`). */
const folder = new URL('../../languages/', import.meta.url)
const phrasebooks = new Map<Language, Phrasebook>()

function phrasebookOf(language: Language): Phrasebook {
  let book = phrasebooks.get(language)
  if (!book) {
    const files = new URL(`${language}/server/`, folder)
    const read = (name: string): unknown => JSON.parse(readFileSync(new URL(name, files), 'utf8'))
    const entries = readdirSync(files)
      .filter((name) => name.endsWith('.json'))
      .flatMap((name) => Object.entries(z.record(z.string(), z.string()).parse(read(name))))
    book = createPhrasebook(entries)
    phrasebooks.set(language, book)
  }
  return book
}

const zodMessages = { en: z.locales.en().localeError, de: z.locales.de().localeError }
z.config({ localeError: (issue) => zodMessages[reader().language](issue) })

/** The server works in English. What `write` says, it says in `language`. It must not be asynchronous. */
export function inLanguage<Result>(
  language: Language | undefined,
  write: () => Result,
  timeZone = 'UTC',
): Result {
  const given: Reader =
    language && language !== 'en' ? { language, ...phrasebookOf(language) } : { language: 'en' }
  return withReader({ ...given, timeZone }, write)
}

/** The language that an `Accept-Language` header likes best, of those that we have. */
export function acceptedLanguage(header = ''): Language | undefined {
  return header
    .split(',', 30)
    .map((range) => ({
      code: /^\s*([a-z]+)/i.exec(range)?.[1]?.toLowerCase(),
      weight: Number(/;\s*q=([\d.]+)/i.exec(range)?.[1] ?? 1),
    }))
    .filter(({ weight }) => weight > 0)
    .sort((one, other) => other.weight - one.weight)
    .map(({ code }) => code)
    .find(isLanguage)
}
