import { optionalLine } from './fields.ts'

/** An HTTPS address, or null for an empty field. */
export const chatUrlField = optionalLine(500)
  .refine(
    (text) => text === '' || URL.parse(text)?.protocol === 'https:',
    'Enter an address that starts with https://',
  )
  .nullable()
  .transform((text) => text || null)

/** A number to call is kept as it was typed, since its grouping helps whoever reads it. */
export const isCallable = (text: string): boolean => /^\+?(?:[ .()\p{Pd}]*\d){3,17}$/u.test(text)

export const telephoneLink = (number: string): string => `tel:${number.replace(/[^\d+]/g, '')}`
