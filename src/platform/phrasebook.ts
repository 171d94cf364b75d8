import { formatCalendarDate } from '#shared/calendar.ts'
import { locale, withDecimalMark, type Reader } from '#shared/language.ts'
import { fillIn, type Values } from '#shared/messages.ts'
import { formatMoney } from '#shared/money.ts'

export type Phrasebook = Required<Pick<Reader, 'message' | 'prose' | 'format'>>

/** An English text with values: `words` stand before, between and after the placeholders `names`. */
interface Pattern {
  words: string[]
  names: string[]
  translation: string
  /** One word and a value, such as "Restart {{1}}". */
  isTitle: boolean
}

/** Longer texts are users' own or a program's output. */
const longestText = 2000
const deepestNesting = 6

function valuesIn(text: string, { words, names }: Pattern): Values | undefined {
  const [first = '', last = ''] = [words[0], words.at(-1)]
  if (!text.startsWith(first) || !text.endsWith(last)) return undefined
  const inner = text.slice(0, text.length - last.length)
  const values: Values = {}
  let from = first.length
  for (const [index, name] of names.entries()) {
    const next = index === names.length - 1 ? undefined : (words[index + 1] ?? '')
    const to = next === undefined ? inner.length : inner.indexOf(next, from)
    if (to < from) return undefined
    values[name] = inner.slice(from, to)
    from = to + (next?.length ?? 0)
  }
  return values
}

let currencies: Map<string | undefined, string> | undefined

/** "€1,234.50", "12.5%" or "9.975", as English wrote it, in the reader's way. */
function localNumber(value: string): string {
  const percent = /^([\d.]+)%$/.exec(value)?.[1]
  if (percent)
    return (Number(percent) / 100).toLocaleString(locale(), { style: 'percent', maximumFractionDigits: 4 })
  const [, symbol, amount] = /^([^\d\s-]+)\s?([\d,.]+)$/.exec(value) ?? []
  if (!symbol || !amount) return withDecimalMark(value)
  currencies ??= new Map(
    Intl.supportedValuesOf('currency').map((currency) => [
      new Intl.NumberFormat('en-US', { style: 'currency', currency }).formatToParts(0)[0]?.value,
      currency,
    ]),
  )
  const currency = currencies.get(symbol)
  return currency ? formatMoney(amount, currency) : value
}

/** "Jan 31, 2031" or "2031-01-31" in the reader's way. */
function localDate(value: string): string {
  const day = /^(\w{3} \d+, \d{4}|\d{4}-\d\d-\d\d)$/.test(value) ? Date.parse(`${value} UTC`) : NaN
  return Number.isNaN(day) ? value : formatCalendarDate(new Date(day).toISOString())
}

/** Translates by the English text. `entries` pair that, or a message's `namespace:key`, with its translation. */
export function createPhrasebook(entries: [english: string, translation: string][]): Phrasebook {
  const known = new Map(entries.filter(([, translation]) => translation !== ''))
  const patterns: Pattern[] = [...known]
    .filter(([english, translation]) => english.includes('{{') && english !== translation)
    .map(([english, translation]) => {
      const parts = english.split(/\{\{(\w+)\}\}/)
      const every = (rest: number): string[] => parts.filter((_, index) => index % 2 === rest)
      return { words: every(0), names: every(1), translation, isTitle: /^\w+ \{\{\w+\}\}$/.test(english) }
    })
    // The pattern with the most words of its own is the least likely to fit by chance.
    .sort((one, other) => other.words.join('').length - one.words.join('').length)
  let depth = 0

  function whole(text: string, isTitle = false): string | undefined {
    const exact = known.get(text)
    if (exact !== undefined) return exact
    for (const pattern of patterns) {
      const values = (isTitle || !pattern.isTitle) && valuesIn(text, pattern)
      if (values) return fillIn(pattern.translation, values)
    }
    return undefined
  }

  /** A text may be several of ours, one after the other. */
  function inParts(text: string): string {
    const [, head, gap = '', rest = ''] = /^(.*?(?:[.?!](?= )|(?=\n)))(\s+)(.+)$/s.exec(text) ?? []
    if (!head) return whole(text) ?? text
    const first = known.has(text) ? undefined : known.get(head)
    return (first ? undefined : whole(text)) ?? (first ?? whole(head) ?? head) + gap + prose(rest)
  }

  function prose(text: string): string {
    if (text.length > longestText || depth >= deepestNesting || text.trim() === '') return text
    depth += 1
    try {
      return text.startsWith(' ') ? ` ${prose(text.slice(1))}` : inParts(text)
    } finally {
      depth -= 1
    }
  }

  const formats: Partial<Record<string, (value: string) => string>> = {
    text: prose,
    number: localNumber,
    date: localDate,
  }
  return {
    message: (id, english) => known.get(id) ?? known.get(english),
    prose: (text, isTitle) => (isTitle && whole(text, true)) || prose(text),
    format: (value, format) => formats[format]?.(value) ?? value,
  }
}
