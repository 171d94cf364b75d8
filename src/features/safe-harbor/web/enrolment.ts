import type { Endpoint } from '#shared/api/endpoint.ts'
import { useData } from '#ui/api/queries.ts'
import { useRefusal } from '#ui/session.ts'
import { getSafeHarbor } from '../contract.ts'
import { t } from './messages.ts'

/** As `useRefusal`, for a call that needs the service to be enrolled. */
export function useEnrolledRefusal(endpoint: Endpoint, id: number): string | undefined {
  const { enrolled } = useData(getSafeHarbor, { params: { id } })
  return useRefusal(endpoint) ?? (enrolled ? undefined : t('notEnrolled'))
}
