import { readFileSync } from 'node:fs'
import type { CallDescription, Field } from '#features/api-reference/contract.ts'
import { StartupError } from '#platform/startup-error.ts'
import { argumentName } from '#shared/api/command.ts'

export type Input = Record<'params' | 'query' | 'body', Record<string, unknown>>

function parseJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    throw new StartupError(`${name} needs JSON, such as 12, true, ["a"] or {"a": 1}.`)
  }
}

/** Text stays text unless the field takes no text, or takes a number and this is one. */
function typed({ name, type }: Field, text: string): unknown {
  const types = type.split(' | ')
  const takesText = types.some(
    (one) => !/^(integer|number|boolean|object|null|true|false|\d+)$|[\])]$|^\(/.test(one),
  )
  if (takesText && !type.includes('[]')) return text
  if (type.endsWith('[]') && !text.startsWith('['))
    return text
      .split(',')
      .map((item) => (/^(integer|number)/.test(type) ? parseJson(name, item) : item.trim()))
  return takesText && !text.startsWith('[') ? text : parseJson(name, text)
}

/** Puts each `name=text`, `name:=JSON` and `name@=FILE` where the call takes it. */
export function readFields(call: CallDescription, words: readonly string[]): Input {
  const input: Input = { params: {}, query: {}, body: {} }
  const places = (['params', 'query', 'body'] as const).flatMap((part) =>
    (call[part] ?? []).filter(({ name }) => !name.includes('.')).map((field) => ({ part, field })),
  )
  for (const word of words) {
    const [, name, kind, text = ''] = /^([\w.[\]-]+?)([:@]?)=(.*)$/s.exec(word) ?? []
    if (!name) throw new StartupError('Write each field as name=value.')
    const named = places.filter(({ field }) => argumentName(field.name) === argumentName(name))
    // A name that is in both the path and the body is given twice, in that order.
    const place = named.find(({ part, field }) => !(field.name in input[part])) ?? named.at(-1)
    if (!place) {
      const known = places.map(({ field }) => argumentName(field.name)).join(', ') || 'none'
      throw new StartupError(`${call.name} has no field ${name}. It has: ${known}.`)
    }
    const { part, field } = place
    if (kind === ':') input[part][field.name] = parseJson(name, text)
    else {
      const given = kind ? readFileSync(text === '-' ? 0 : text, 'utf8').replace(/^\uFEFF|\r?\n$/g, '') : text
      input[part][field.name] = part === 'body' ? typed(field, given) : given
    }
  }
  const missing = call.params.find(({ name }) => !(name in input.params))
  if (missing) throw new StartupError(`${call.name} needs ${missing.name}=…`)
  return input
}
