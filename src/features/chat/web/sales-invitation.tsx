import type { ReactNode } from 'react'
import { companySettings } from '#features/brands/web/index.ts'
import { Invitation } from './invitation.tsx'

export function SalesInvitation(): ReactNode {
  const { sales_chat_url: url, sales_phone: phone } = companySettings().tracking
  return (url ?? phone) && <Invitation line="sales" url={url} phone={phone} />
}
