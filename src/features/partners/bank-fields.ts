import * as z from 'zod'

/** As people copy it from a bank statement: in groups, and in either case. */
const compact = z
  .string({ error: 'This field is required' })
  .max(60, 'Use at most 60 characters')
  .transform((text) => text.replace(/[\s\p{Pd}\p{Cf}.]/gu, '').toUpperCase())

/** ISO 13616: with its first four characters moved to the end and letters as numbers, it leaves 1 modulo 97. */
function isIban(text: string): boolean {
  const digits = [...(text.slice(4) + text.slice(0, 4))].map((character) => parseInt(character, 36)).join('')
  return BigInt(digits) % 97n === 1n
}

/** The ABA check: the digits, weighted 3, 7 and 1 in turn, add up to a multiple of 10. */
function isRoutingNumber(text: string): boolean {
  const total = [...text].reduce((sum, digit, at) => sum + Number(digit) * ([3, 7, 1][at % 3] ?? 0), 0)
  return /^\d{9}$/.test(text) && total % 10 === 0
}

export const routingNumberField = compact.refine(isRoutingNumber, 'Check the routing number: it has 9 digits')
export const achAccountField = compact.pipe(z.string().regex(/^\d{4,17}$/, 'Enter 4 to 17 digits'))
export const swiftField = compact.pipe(
  z.string().regex(/^[A-Z\d]{4}[A-Z]{2}[A-Z\d]{2}([A-Z\d]{3})?$/, 'Enter a SWIFT code of 8 or 11 characters'),
)
export const wireAccountField = compact.pipe(
  z
    .string()
    .regex(/^[A-Z\d]{4,34}$/, { error: 'Enter an IBAN or an account number', abort: true })
    .refine((text) => !/^[A-Z]{2}\d\d.{11,}/.test(text) || isIban(text), 'This IBAN has a typing error'),
)
