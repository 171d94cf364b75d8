import { useQuery } from '@tanstack/react-query'
import { useEffect } from 'react'
import { getOrder } from '#features/orders/contract.ts'
import { isUnderWay } from '#ui/api/live.ts'
import { queryFor } from '#ui/api/queries.ts'
import { useMay } from '#ui/session.ts'
import { latestOrder } from './latest-order.ts'
import { usePurchaseTracking } from './purchases.ts'

/** Follows an order to its payment, whichever screen its buyer goes on to. */
export default function PurchaseWatcher({ id }: { id: number }): null {
  const { data: order, isError } = useQuery({
    ...queryFor(getOrder, { params: { id } }),
    enabled: useMay()(getOrder),
    refetchInterval: 2000,
  })
  usePurchaseTracking(order)
  const isOver = isError || (order && (order.status !== 'unpaid' || !isUnderWay(order.task)))
  useEffect(() => {
    if (isOver) latestOrder.set(0)
  }, [isOver])
  return null
}
