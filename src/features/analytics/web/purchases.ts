import { useEffect } from 'react'
import * as z from 'zod'
import { track } from '#ui/data-layer.ts'
import { stored, type Stored } from '#ui/storage.ts'
import { createStore, useStore } from '#ui/store.ts'
import { trackCart, type Cart } from './ecommerce.ts'

const cartOf = (orderId: number): Stored => stored(`purchase-${orderId}`)
const latestOrder = createStore(0)

/** Kept until the order is paid, which may be after a visit to the bank or on another day. */
export function expectPurchase(orderId: number, cart: Cart): void {
  cartOf(orderId).write(JSON.stringify(cart))
  latestOrder.set(orderId)
}

const cartSchema = z.custom<Cart>((cart) => typeof cart === 'object' && cart !== null && 'items' in cart)

/** Reports a purchase once, however often its order is opened. */
export function usePurchaseTracking({
  id,
  status,
  invoice,
}: {
  id: number
  status: string
  invoice: { full_id: string }
}): void {
  const latest = useStore(latestOrder)
  useEffect(() => {
    const kept = cartOf(id)
    const text = kept.read()
    if (status === 'unpaid' || !text) return
    kept.write(null)
    const cart = cartSchema.safeParse(JSON.parse(text)).data
    if (!cart || status === 'cancelled' || status === 'failed') return
    trackCart('purchase', { ...cart, id: invoice.full_id })
    if (cart.revenue === 0) track('freeTrial', 'started', { label: cart.items[0]?.sku ?? null })
  }, [id, status, invoice.full_id, latest])
}
