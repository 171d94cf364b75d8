import { stringify } from 'csv-stringify/sync'

/** Keeps a spreadsheet from running text as a formula. Amounts are left alone, to stay numbers. */
export const asText = (text: string): string => (/^[=+\-@\t\r]/.test(text) ? `'${text}` : text)

/** The byte-order mark is how Excel knows UTF-8. */
export const csv = (rows: unknown[][], bom = false): string =>
  stringify(rows, { bom, record_delimiter: 'windows', quoted_match: /[\r\n]/ })
