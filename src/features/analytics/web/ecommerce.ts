import { pushEvent } from '#ui/data-layer.ts'

type Loose<Shape> = { [Field in keyof Shape]?: Shape[Field] | undefined }

export interface Item {
  name: string
  id: number
  price: number
  brand: string
  category: string
  variant: string
  quantity: number
  coupon: string
  sku: string
  term: number
}

export interface Transaction {
  id: string
  affiliation: string
  revenue: number
  tax: number
  shipping: number
  coupon: string
  discount: number
  currencyCode: string
}

export type Cart = Loose<Transaction> & { items: Loose<Item>[] }

export interface Promotion {
  id: string
  name: string
  creative: string
  position: number
}

/** A tag manager merges objects, so the last event's items are cleared first. */
function pushEcommerce(event: string, ecommerce: object): void {
  globalThis.dataLayer?.push({ ecommerce: null })
  pushEvent(event, { ecommerce })
}

export function trackCart(
  event: 'add_to_cart' | 'begin_checkout' | 'add_payment_info' | 'purchase',
  cart: Cart,
): void {
  const { currencyCode = 'USD', revenue = 0, tax = 0, shipping = 0, discount = 0, coupon = '' } = cart
  const items = cart.items.map((item) => ({
    ...item,
    price: item.price ?? 0,
    quantity: item.quantity ?? 1,
    coupon: item.coupon ?? coupon,
  }))
  pushEcommerce(event, { ...cart, currencyCode, revenue, tax, shipping, discount, coupon, items })
}

export function trackPromotion(event: 'view_promotion' | 'select_promotion', promotion: Promotion): void {
  pushEcommerce(event, { promotions: [promotion] })
}
