import { addMonths, monthsAfter, type CalendarDate } from '#shared/calendar.ts'
import { terms, type Term } from '#shared/terms.ts'

/** A cycle that the portal does not sell becomes the longest term that divides it. */
export function termFor(cycleMonths: number): Term {
  return terms.find((term) => term === cycleMonths) ?? (cycleMonths % 12 === 0 ? 12 : 1)
}

/**
 * The first day that WHMCS has not invoiced. It moves a due date only on payment, so an unpaid
 * invoice covers a period that the due date still shows as to come.
 */
export function firstUninvoiced(
  due: CalendarDate,
  cycleMonths: number,
  invoiced: readonly CalendarDate[],
): CalendarDate {
  const last = invoiced.toSorted().at(-1)
  return last && last >= due ? addMonths(last, cycleMonths) : due
}

/** The start of the period that `today` is in, or `next` if that is later. */
export function skipEnded(next: CalendarDate, term: Term, today: CalendarDate): CalendarDate {
  let months = 0
  while (addMonths(next, months + term) <= today) months += term
  return addMonths(next, months)
}

/** Periods are counted from a service's start, so that has to fall on the day of the month on which it renews. */
export function anchorFor(next: CalendarDate, registered: CalendarDate): CalendarDate {
  let anchor = monthsAfter(next, registered, 0)
  while (anchor > registered || anchor.slice(8) !== next.slice(8)) anchor = monthsAfter(next, anchor, -1)
  return anchor
}
