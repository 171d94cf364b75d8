import { existsSync, readdirSync, readFileSync } from 'node:fs'
import * as z from 'zod'
import { isLanguage, languages } from '#shared/language.ts'
import { findTexts, type Found } from './find-texts.ts'

/** By English text, or by `namespace:key` for a message whose English has two meanings in one file. */
export type Translations = Record<string, string>

export const translated = Object.keys(languages)
  .filter(isLanguage)
  .filter((code) => code !== 'en')

/** Words that the server puts into its texts as values, such as statuses, and texts that it joins. */
export const wordsFile = 'server/_words.json'

/** The file in a language's folder for a source file's texts. None for tests, what operators run and the API's reference. */
export function catalogueFor(path: string): string | undefined {
  const [, layer, feature] = /^src\/(\w+)\/([\w-]+)/.exec(path) ?? []
  if (!layer || /^src\/(app\/|platform\/http\/openapi)/.test(path) || !/(?<!\.test)\.tsx?$/.test(path))
    return undefined
  const side = layer === 'ui' || (layer === 'features' && path.includes('/web/')) ? 'screens' : 'server'
  return `${side}/${layer === 'features' ? feature : layer}.json`
}

/** The English texts, by the file that their translations belong in. */
export function findAllTexts(): Map<string, Found[]> {
  const all = new Map<string, Found[]>()
  for (const name of readdirSync('src', { recursive: true, encoding: 'utf8' }).sort()) {
    const path = `src/${name.replaceAll('\\', '/')}`
    const file = catalogueFor(path)
    const found = file ? findTexts(path, readFileSync(path, 'utf8')) : []
    if (file && found.length > 0) all.set(file, [...(all.get(file) ?? []), ...found])
  }
  return all
}

export function readTranslations(language: string, file: string): Translations {
  const path = `languages/${language}/${file}`
  return existsSync(path)
    ? z.record(z.string(), z.string()).parse(JSON.parse(readFileSync(path, 'utf8')))
    : {}
}

export function filesOf(language: string): string[] {
  const folder = `languages/${language}`
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : []
  return names.filter((name) => name.endsWith('.json')).map((name) => name.replaceAll('\\', '/'))
}

function placeholders(text: string): string {
  const names = [...text.matchAll(/\{\{(.*?)(?:, (?:text|number|date))?\}\}/g)].map(([, name]) => name)
  return [...new Set(names)].sort().join()
}

/** What is wrong with one file's translations. */
export function faultsIn(found: Found[], translations: Translations): string[] {
  const english = new Map(found.flatMap(({ id, text }) => [[text, text] as const, [id, text] as const]))
  const missing = [...new Set(found.map(({ text }) => text))].filter((text) => !translations[text])
  return [
    ...missing.map((text) => `missing: ${JSON.stringify(text)}`),
    ...Object.entries(translations).flatMap(([key, translation]) => {
      const source = english.get(key)
      if (source === undefined) return `stale: ${JSON.stringify(key)}`
      const differ = translation !== '' && placeholders(source) !== placeholders(translation)
      return differ ? `placeholders differ: ${JSON.stringify(key)}` : []
    }),
  ]
}

/** One line for each fault of a language. */
export function checkLanguage(language: string, all: Map<string, Found[]>): string[] {
  // The server reads all of its files as one.
  const onServer = new Map<string, string>()
  return [...new Set([...all.keys(), ...filesOf(language)])].flatMap((file) => {
    const translations = readTranslations(language, file)
    const faults = file === wordsFile ? [] : faultsIn(all.get(file) ?? [], translations)
    for (const [key, translation] of file.startsWith('server/') ? Object.entries(translations) : []) {
      if ((onServer.get(key) ?? translation) !== translation)
        faults.push(`translated otherwise in another of the server's files: ${JSON.stringify(key)}`)
      onServer.set(key, translation)
    }
    return faults.map((fault) => `languages/${language}/${file}: ${fault}`)
  })
}
