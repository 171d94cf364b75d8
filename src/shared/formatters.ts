import { locale } from './language.ts'

/** Making a formatter takes far longer than using it, and a screen formats many values alike. */
function remembered<Options, Formatter>(
  Make: new (locale: string, options?: Options) => Formatter,
): (options?: Options) => Formatter {
  const made = new Map<string, Formatter>()
  return (options) => {
    const key = JSON.stringify([locale(), options])
    const formatter = made.get(key) ?? new Make(locale(), options)
    made.set(key, formatter)
    return formatter
  }
}

export const numberFormatter = remembered<Intl.NumberFormatOptions, Intl.NumberFormat>(Intl.NumberFormat)
export const dateFormatter = remembered<Intl.DateTimeFormatOptions, Intl.DateTimeFormat>(Intl.DateTimeFormat)
