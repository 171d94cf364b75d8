import { dateFormatter, numberFormatter } from '#shared/formatters.ts'

const byteUnits = ['B', 'KB', 'MB', 'GB', 'TB']
export const megabyte = 1024 * 1024

let timeZone: string | undefined

/** The zone of the user's profile. Without one, or with one that this browser does not know, the browser's holds. */
export function setTimeZone(chosen: string | null): void {
  try {
    timeZone = new Intl.DateTimeFormat('en', { timeZone: chosen ?? undefined }).resolvedOptions().timeZone
  } catch {
    timeZone = undefined
  }
}

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return numberFormatter(options).format(value)
}

/** "9.975%" for 9.975. */
export function formatPercent(percent: string | number | null): string {
  return formatNumber(Number(percent) / 100, { style: 'percent', maximumFractionDigits: 4 })
}

export function formatInstant(time: string | number, options: Intl.DateTimeFormatOptions): string {
  return time === '' ? '' : dateFormatter({ timeZone, ...options }).format(new Date(time))
}

/** In powers of 1024: "1.5 GB". */
export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), byteUnits.length - 1)
  const size = bytes / 1024 ** power
  return `${formatNumber(size, { maximumFractionDigits: size < 100 ? 1 : 0 })} ${byteUnits[power]}`
}

export function formatMegabytes(megabytes: number): string {
  return formatBytes(megabytes * megabyte)
}

/** An instant's day in the reader's zone. For a calendar date, use `formatCalendarDate`. */
export function formatDate(time: string): string {
  return formatInstant(time, { dateStyle: 'medium' })
}

/** "Jan 31, 2031, 4:05 PM", in the reader's zone. */
export function formatTime(time: string): string {
  return formatInstant(time, { dateStyle: 'medium', timeStyle: 'short' })
}
