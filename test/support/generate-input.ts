import * as z from 'zod'

type Path = PropertyKey[]
type Shape = z.core.JSONSchema.JSONSchema

/** Tried in turn for a field that refuses its first value. No name here can be reached. */
const plausible: unknown[] = [
  ...[
    'text',
    'example.invalid',
    'someone@example.invalid',
    'https://example.invalid/a',
    'long enough password 1A',
    'US',
    'OR',
    'USD',
  ],
  ...[
    '12.50',
    '1',
    '123456',
    '2030-01-15',
    '2030-01-15T00:00:00Z',
    '12/2035',
    '192.0.2.1',
    '192.0.2.0/24',
    '+15035550123',
    '8.2',
  ],
  ...[
    '4242424242424242',
    '123',
    '#112233',
    '/path',
    '*',
    '1..2',
    '2020-01-01..2030-01-01',
    'ab'.repeat(32),
    '00000000-0000-4000-8000-000000000000',
  ],
  ...[1, 12, 3600, true, undefined],
]

const nested = (depth: number): unknown => (depth === 0 ? 1 : { a: nested(depth - 1) })

/** No call takes these, in any field. */
export const neverGood: unknown[] = ['a\0b', '\ud800', nested(40)]

/** Some fields take some of these. None may be a server error. */
export const awkward: unknown[] = [
  ...[null, true, [], {}, [[]], [null], { length: 1e9 }, Array.from({ length: 5000 }, () => 1)],
  ...[
    0,
    -1,
    0.5,
    2 ** 31 - 1,
    2 ** 31,
    2 ** 53 - 1,
    1e308,
    '9'.repeat(30),
    '99999999999999.99',
    '1e400',
    '-0',
  ],
  ...[
    '',
    ' ',
    'a\r\nb',
    '\u001b[2J\u007f\u0085',
    '\u202ea\u200b',
    '😀'.repeat(60),
    `'"\\%_;--\${a}{{a}}<b>`,
    '../..',
    'constructor',
    '__proto__',
  ],
  ...['0000-01-01', '9999-12-31', '9999-12-31T23:59:59Z', '2030-02-30', 'a'.repeat(100), 'a'.repeat(70_000)],
]

function firstGuess(
  shape: Shape | boolean | undefined,
  root: Shape,
  known: Record<string, unknown>,
  depth = 0,
): unknown {
  if (typeof shape !== 'object' || depth > 6) return 'text'
  const guess = (part) => firstGuess(part, root, known, depth + 1)
  if (shape.$ref) return guess(root.$defs?.[shape.$ref.split('/').at(-1)!])
  const choices = shape.anyOf ?? shape.oneOf
  if (choices) return guess(choices[0])
  if (shape.allOf) return Object.assign({}, ...shape.allOf.map(guess))
  if (shape.enum || 'const' in shape) return shape.enum?.[0] ?? shape.const
  if (shape.type === 'array') return [guess(shape.items)]
  if (shape.type === 'object')
    return Object.fromEntries(
      Object.entries(shape.properties ?? {}).map(([name, part]) => [name, known[name] ?? guess(part)]),
    )
  return { number: 1, integer: 1, boolean: false }[shape.type as string] ?? 'text'
}

export function withValue(whole: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value
  const copy = Array.isArray(whole) ? [...whole] : { ...(whole as object) }
  copy[key] = withValue(copy[key], rest, value)
  return copy
}

/** The whole, and every part of it. */
export function pathsOf(value: unknown): Path[] {
  const parts = value instanceof Object ? Object.entries(value) : []
  return [[], ...parts.flatMap(([key, part]) => pathsOf(part).map((path) => [key, ...path]))]
}

/** An input with every field filled in, mended field by field until the schema takes as much of it as it will. */
export function plausibleInput(schema: z.ZodType, known: Record<string, unknown>) {
  const root = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })
  let input = firstGuess(root, root, known)
  const faults = (candidate: unknown) =>
    schema.safeParse(candidate).error?.issues.map(({ path }) => path) ?? []
  for (let round = 0; round < 3; round += 1) {
    for (const path of faults(input).filter((one) => one.length > 0)) {
      const candidates = plausible.map((value) => withValue(input, path, value))
      input =
        candidates.find((candidate) => !faults(candidate).some((other) => other.join() === path.join())) ??
        input
    }
  }
  return input
}
