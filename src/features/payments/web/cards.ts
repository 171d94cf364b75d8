import { locale } from '#shared/language.ts'
import type { CreditCard } from '../contract.ts'
import { t } from './messages.ts'

const brands = ['visa', 'mastercard', 'amex', 'discover'] as const

/** "Visa ending 4242" */
export function cardName({ type, number }: CreditCard): string {
  const brand = t(`brand.${brands.find((name) => name === type) ?? 'card'}`)
  return t('card.ending', { brand, digits: number.slice(-4) })
}

/** "04/2031" */
export function expiryMonth(expiration: CreditCard['expiration']): string {
  const format = { month: '2-digit', year: 'numeric', timeZone: 'UTC' } as const
  return new Date((expiration ?? 0) * 1000).toLocaleDateString(locale(), format)
}

/** "Expires 04/2031" */
export function cardExpiry({
  expiration,
  is_expired,
}: Pick<CreditCard, 'expiration' | 'is_expired'>): string {
  return t(is_expired ? 'card.expired' : 'card.expires', { date: expiryMonth(expiration) })
}
