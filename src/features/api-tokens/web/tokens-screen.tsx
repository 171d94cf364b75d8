import type { ReactNode } from 'react'
import type { Visit } from '#ui/screens/screen.ts'
import { prefetchList } from '#ui/table/list.ts'
import { tokenList, TokensTable } from './tokens-table.tsx'

export default function TokensScreen(): ReactNode {
  return <TokensTable forStaff={false} />
}

TokensScreen.prefetch = ({ search }: Visit) => prefetchList(tokenList(false), search)
