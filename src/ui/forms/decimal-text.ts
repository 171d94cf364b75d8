import { withDecimalMark } from '#shared/language.ts'

/**
 * A number as the reader typed it, as the API takes it: in German "1.234,50" is "1234.50", and "1.234" is "1234".
 * What is not written in the reader's way is left for the field's rule to judge.
 */
export function readTypedDecimal(typed: string): string {
  if (withDecimalMark('0.5') !== '0,5') return typed
  const [, whole, fraction] = /^([1-9]\d{0,2}(?:[.\s]\d{3})+|\d+)(?:,(\d+))?$/.exec(typed.trim()) ?? []
  return whole ? whole.replace(/\D/g, '') + (fraction ? `.${fraction}` : '') : typed
}
