export const euCountries: readonly string[] =
  'AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK'.split(' ')

export const exemptionCountries: readonly string[] = ['US', 'AU', 'GB', 'NO', ...euCountries]

// Translated.
const digits = (count: number): [RegExp, string] => [new RegExp(`^\\d{${count}}$`), `${count} digits`]

/** Each without the country's prefix. */
// Translated.
const rules: Record<string, [pattern: RegExp, help: string]> = {
  AT: [/^U?\d{8}$/, '8 digits, with or without the U before them'],
  AU: digits(11),
  BE: digits(10),
  BG: [/^\d{9,10}$/, '9 or 10 digits'],
  CA: [/^\d{9}([A-Z]{2}\d{4})?$/, '9 digits, optionally followed by 2 letters and 4 digits'],
  CH: [/^CHE\d{9}(MWST|TVA|IVA)$/, 'CHE and 9 digits, ending MWST, TVA or IVA'],
  CY: [/^\d{8}[A-Z]$/, '8 digits and a letter'],
  CZ: [/^\d{8,10}$/, '8 to 10 digits'],
  DE: digits(9),
  DK: digits(8),
  EE: digits(9),
  ES: [/^([A-Z]\d{7}[A-Z\d]|\d{8}[A-Z])$/, '9 characters, of which the first or the last is a letter'],
  FI: digits(8),
  FR: [/^[\dA-HJ-NP-Z]{2}\d{9}$/, '11 digits, of which the first two may be letters'],
  GB: [/^(\d{9}|\d{12}|GD[0-4]\d\d|HA[5-9]\d\d)$/, '9 or 12 digits, GD000 to GD499, or HA500 to HA999'],
  GR: digits(9),
  HR: digits(11),
  HU: digits(8),
  IE: [/^(\d{7}[A-W][A-IW]?|\d[A-Z+*]\d{5}[A-W])$/, '7 digits and 1 or 2 letters'],
  IN: [/^[A-Z]{5}\d{4}[A-Z]$/, 'A PAN of 10 characters: 5 letters, 4 digits and a letter'],
  IT: digits(11),
  JP: [/^(\d{12}|T?\d{13})$/, '12 or 13 digits'],
  LT: [/^(\d{9}|\d{12})$/, '9 or 12 digits'],
  LU: digits(8),
  LV: digits(11),
  MT: digits(8),
  NL: [/^\d{9}B\d{2}$/, '9 digits, the letter B, then 2 digits'],
  NO: [/^\d{9}(MVA)?$/, '9 digits, optionally followed by MVA'],
  PL: digits(10),
  PT: digits(9),
  RO: [/^\d{2,10}$/, '2 to 10 digits'],
  SE: [/^\d{10}01$/, '12 digits, ending 01'],
  SI: digits(8),
  SK: digits(10),
}

/** What a VAT number starts with. Greece's differs from its country code. */
export function vatPrefix(country: string): string {
  return country === 'GR' ? 'EL' : country
}

export interface CheckedTaxId {
  /** Without spaces, dots, dashes and the country's prefix. */
  number: string
  valid: boolean
  help: string | null
}

/** An empty id is valid, and so is any id of a country that has no rule. */
export function checkTaxId(typed: string, country: string): CheckedTaxId {
  const rule = rules[country]
  if (!rule) return { number: typed.trim(), valid: true, help: null }
  const [pattern, help] = rule
  const compact = typed.toUpperCase().replace(/[\s.\p{Pd}\p{Cf}]/gu, '')
  const bare = compact.replace(new RegExp(`^(${country}|${vatPrefix(country)})`), '')
  const match = [bare, compact].find((candidate) => pattern.test(candidate))
  const number = country === 'AT' && match?.length === 8 ? `U${match}` : (match ?? compact)
  return { number, valid: compact === '' || match !== undefined, help }
}
