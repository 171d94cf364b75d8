import { defineSetting } from '#platform/settings.ts'
import { countryName } from '#shared/countries.ts'
import { formatMinor, toMinor } from '#shared/money.ts'
import { rulesSchema, type ReviewStatus, type Rules } from '../contract.ts'
import { t } from './messages.ts'

export const defaultRules: Rules = {
  largest_orders: {},
  most_purchases: 10,
  most_declines: 5,
  countries: [],
  email_domains: [],
  unverified_email: false,
  trusted_after_days: 60,
}

export const reviewRules = defineSetting('order-review-rules', rulesSchema, defaultRules)

/** What is known of a purchase and its account. */
export interface Evidence {
  total: number
  currency: string
  country: string
  email: string
  verified: boolean
  /** In the 24 hours before. */
  purchases: number
  declines: number
  days_since_first_payment: number | null
  last_review: ReviewStatus | null
}

/** Why a purchase is held. Empty when it may go ahead. */
export function reasonsToHold(rules: Rules, facts: Evidence): string[] {
  const { last_review, days_since_first_payment: days, currency, email } = facts
  const isSuspect = last_review === 'pending' || last_review === 'rejected'
  const isTrusted = rules.trusted_after_days > 0 && days !== null && days >= rules.trusted_after_days
  if (isTrusted && !isSuspect) return []
  const limit = toMinor(rules.largest_orders[currency] ?? '', currency)
  const reaches = (count: number, most: number): boolean => most > 0 && count >= most
  // Staff who approved the account have seen who and where it is.
  const isUnseen = last_review !== 'approved'
  const isAt = (domain: string): boolean => email.endsWith(`@${domain}`) || email.endsWith(`.${domain}`)
  return [
    isSuspect && t(`reason.${last_review}`),
    limit !== undefined && facts.total > limit && t('reason.total', { limit: formatMinor(limit, currency) }),
    reaches(facts.purchases, rules.most_purchases) && t('reason.purchases', { number: facts.purchases }),
    reaches(facts.declines, rules.most_declines) && t('reason.declines', { number: facts.declines }),
    isUnseen &&
      rules.countries.includes(facts.country) &&
      t('reason.country', { country: countryName(facts.country) }),
    isUnseen && rules.email_domains.some(isAt) && t('reason.email', { email }),
    isUnseen && rules.unverified_email && !facts.verified && t('reason.unverified'),
  ].filter((reason) => reason !== false)
}
