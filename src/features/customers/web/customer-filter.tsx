import { useQuery } from '@tanstack/react-query'
import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { queryFor } from '#ui/api/queries.ts'
import { Button } from '#ui/components/button.tsx'
import { useSetSearch } from '#ui/screens/navigation.ts'
import { usePlace } from '#ui/screens/portal.ts'
import type { Search } from '#ui/screens/screen.ts'
import { getCustomer } from '../contract.ts'
import { t } from './messages.ts'

/** The account that `?customer=` limits a staff list to. */
export function customerIn({ customer = '' }: Search): number | undefined {
  return /^[1-9]\d{0,8}$/.test(customer) ? Number(customer) : undefined
}

/** Names that account, and lifts the limit. */
export function CustomerFilter(): ReactNode {
  const id = customerIn(usePlace().search)
  const setSearch = useSetSearch()
  const { data } = useQuery({
    ...queryFor(getCustomer, { params: { id: id ?? 0 } }),
    enabled: id !== undefined,
  })
  if (id === undefined) return null
  return (
    <Button icon={X} className="max-w-72" onClick={() => setSearch({ customer: undefined, page: undefined })}>
      <span className="truncate">{t('only', { name: data?.name ?? `#${id}` })}</span>
    </Button>
  )
}
