import * as z from 'zod'
import type { Field } from '../contract.ts'

type Shape = z.core.JSONSchema.JSONSchema
const deepest = 2

/** A schema's fields as rows of a table. */
export function fieldsOf(schema: z.ZodType | undefined, io: 'input' | 'output'): Field[] {
  if (!schema) return []
  const root = z.toJSONSchema(schema, { io, unrepresentable: 'any' })

  /** What a shape can be, with references followed and unions opened. */
  function choices(shape: unknown): Shape[] {
    if (!isShape(shape)) return []
    if (shape.$ref) return choices(root.$defs?.[shape.$ref.split('/').at(-1) ?? ''])
    return (shape.anyOf ?? shape.oneOf ?? shape.allOf)?.flatMap(choices) ?? [shape]
  }

  function typeOf(shape: unknown, depth = 0): string {
    const names = choices(shape).flatMap((choice) => {
      const values = choice.enum ?? ('const' in choice ? [choice.const] : undefined)
      if (values) return values.map((value) => JSON.stringify(value))
      if (choice.type !== 'array') return choice.format ?? choice.type ?? 'any'
      const item = depth < deepest ? typeOf(choice.items, depth + 1) : 'any'
      return item.includes(' ') ? `(${item})[]` : `${item}[]`
    })
    return [...new Set(names)].join(' | ') || 'any'
  }

  function rows(shape: unknown, prefix: string, depth: number): Field[] {
    const objects = choices(shape).flatMap((choice) =>
      choice.type === 'array' ? choices(choice.items) : [choice],
    )
    const all = objects.flatMap(({ properties = {}, required = [] }) =>
      Object.entries(properties).flatMap(([name, part]) => [
        { name: prefix + name, type: typeOf(part), required: required.includes(name) },
        ...(depth < deepest ? rows(part, `${prefix}${name}.`, depth + 1) : []),
      ]),
    )
    return [...new Map(all.map((field) => [field.name, field])).values()]
  }
  return rows(root, '', 1)
}

const isShape = (value: unknown): value is Shape => value instanceof Object
