import { reader, withDecimalMark } from './language.ts'

type WithoutPlural<Key> = Key extends `${infer Stem}_${'zero' | 'one' | 'other'}` ? Stem : Key

export type Values = Record<string, string | number>
export type Translate<Key extends string> = (key: Key, values?: Values) => string

/** Gets a message's `namespace:key` and values, and may answer with another text for it. */
type Wording = (id: string, values: Values) => { text: string; values: Values } | undefined

const catalogues = new Map<string, Partial<Record<string, string>>>()
let wording: Wording | undefined

/** Rewords the messages that `write` reads. It must not be asynchronous, or other code would get them too. */
export function withWording<Result>(given: Wording, write: () => Result): Result {
  const outer = wording
  wording = given
  try {
    return write()
  } finally {
    wording = outer
  }
}

/** The text of `namespace:key`, with its placeholders. */
export function standardText(id: string): string {
  const [namespace = '', key = ''] = id.split(':')
  const text = catalogues.get(namespace)?.[key]
  if (text === undefined) throw new Error(`There is no message ${id}`)
  return (reader().message?.(id, text) ?? text).replace(/(\{\{\w+), \w+/g, '$1')
}

export function fillIn(text: string, values: Values): string {
  return text.replace(/\{\{(\w+)(?:, (\w+))?\}\}/g, (placeholder, name: string, format?: string) => {
    const value = String(values[name] ?? placeholder)
    return format ? (reader().format?.(value, format) ?? withDecimalMark(value)) : value
  })
}

const plurals = new Intl.PluralRules('en')

/**
 * Gives a feature's texts their typed reader. Texts are in i18next's format, which translators' tools know:
 * `{{name}}` for a value, and keys ending in `_zero`, `_one` and `_other` for plurals chosen by `count`.
 * Translations are in `languages/`, by the English text: see docs/languages.md.
 * Values are escaped where they are shown: by React in pages, and not at all in plain-text mail.
 */
export function defineMessages<const English extends Record<string, string>>(
  namespace: string,
  { en }: { en: English },
): Translate<WithoutPlural<keyof English & string>> {
  const texts: Partial<Record<string, string>> = en
  catalogues.set(namespace, texts)
  return (key, values = {}) => {
    const name: string = key
    const other = wording?.(`${namespace}:${name}`, values)
    if (other) return fillIn(other.text, other.values)
    const { count } = values
    const forms = typeof count === 'number' ? [count === 0 ? 'zero' : '', plurals.select(count), 'other'] : []
    const chosen = forms.map((form) => `${name}_${form}`).find((each) => texts[each]) ?? name
    const id = `${namespace}:${chosen}`
    const text = texts[chosen] ?? id
    return fillIn(reader().message?.(id, text) ?? text, values)
  }
}
