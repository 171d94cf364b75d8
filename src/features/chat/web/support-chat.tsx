import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { queryFor } from '#ui/api/queries.ts'
import { ExternalButton } from '#ui/components/button.tsx'
import { track } from '#ui/data-layer.ts'
import { getIdentityToken, identityTokenMinutes } from '../contract.ts'
import { Invitation } from './invitation.tsx'
import { t } from './messages.ts'

/** The link carries the identity token in its fragment, which the chat's page reads and no server's log gets. */
export function SupportChat({ url }: { url: string }): ReactNode {
  const { data } = useQuery({
    ...queryFor(getIdentityToken),
    refetchInterval: (identityTokenMinutes / 2) * 60_000,
  })
  const href = data && !url.includes('#') ? `${url}#identity_token=${data.token}` : url
  return (
    <>
      <ExternalButton href={href} onClick={() => track('chat', 'opened', { label: 'support' })}>
        {t('chat')}
      </ExternalButton>
      <Invitation line="support" url={href} />
    </>
  )
}
