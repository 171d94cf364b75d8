import { useQuery } from '@tanstack/react-query'
import { listAddresses, type Address } from '#features/addresses/contract.ts'
import { queryFor } from '#ui/api/queries.ts'
import { useMay } from '#ui/session.ts'

/** Undefined while they load, and none for a member who may not see them. */
export function useAddresses(): Address[] | undefined {
  const may = useMay()
  const { data, isLoading } = useQuery({
    ...queryFor(listAddresses, { query: { pageSize: 200 } }),
    enabled: may(listAddresses),
  })
  return isLoading ? undefined : (data?.items ?? [])
}
