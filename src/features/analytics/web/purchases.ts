import { useEffect } from 'react'
import * as z from 'zod'
import { companySettings } from '#features/brands/web/index.ts'
import type { Order } from '#features/orders/contract.ts'
import { readAmount } from '#shared/money.ts'
import { track } from '#ui/data-layer.ts'
import { stored, type Stored } from '#ui/storage.ts'
import { useStore } from '#ui/store.ts'
import { trackCart, type Cart } from './ecommerce.ts'
import { latestOrder } from './latest-order.ts'

const cartOf = (orderId: number): Stored => stored(`purchase-${orderId}`)

/** Kept until the order is paid, which may be after a visit to the bank or on another day. Without a cart, the order is one item. */
export function expectPurchase(orderId: number, cart: Cart = { items: [] }): void {
  cartOf(orderId).write(JSON.stringify(cart))
  latestOrder.set(orderId)
}

const cartSchema = z.custom<Cart>((cart) => typeof cart === 'object' && cart !== null && 'items' in cart)

function asCart({
  identity: name,
  type,
  total,
  currency,
  invoice,
  package: bought,
  package_label: sku,
}: Order): Cart {
  const [brand, revenue, tax] = [companySettings().name, readAmount(total), readAmount(invoice.tax)]
  const price = Number((revenue - tax).toFixed(3))
  return {
    affiliation: brand,
    currencyCode: currency,
    revenue,
    tax,
    items: [{ id: bought.id, name, sku, brand, category: type, price }],
  }
}

/** Reports a purchase once, however often its order is opened. */
export function usePurchaseTracking(order: Order | undefined): void {
  const latest = useStore(latestOrder)
  useEffect(() => {
    const text = order && cartOf(order.id).read()
    if (!text || order.status === 'unpaid') return
    cartOf(order.id).write(null)
    const cart = cartSchema.safeParse(JSON.parse(text)).data
    if (!cart || order.status === 'cancelled' || order.status === 'failed') return
    trackCart('purchase', { ...(cart.items.length > 0 ? cart : asCart(order)), id: order.invoice.full_id })
    if (cart.revenue === 0) track('freeTrial', 'started', { label: cart.items[0]?.sku ?? null })
  }, [order, latest])
}
