import { BookOpen, Braces, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { referencePath } from '#features/api-reference/contract.ts'
import { summarize } from '#features/teams/web/index.ts'
import { StatusBadge } from '#ui/components/badge.tsx'
import { Button, ButtonLink } from '#ui/components/button.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { formatDate, formatTime } from '#ui/format.ts'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { type List } from '#ui/table/list.ts'
import { listApiTokens, listStaffTokens, type ApiToken } from '../contract.ts'
import { CreateDialog } from './create-dialog.tsx'
import { t } from './messages.ts'
import { TokenActions } from './token-actions.tsx'

function expiry({ is_expired, expires_at }: ApiToken): ReactNode {
  if (is_expired) return <StatusBadge status="expired" />
  return expires_at ? formatDate(expires_at) : t('never')
}

export const tokenList = (forStaff: boolean): List<typeof listApiTokens | typeof listStaffTokens> => ({
  endpoint: forStaff ? listStaffTokens : listApiTokens,
  label: t('tokens'),
  rowKey: (token) => token.id,
  search: { field: 'match[name]', label: t('search') },
  columns: [
    {
      title: t('token'),
      sortBy: 'name',
      cell: ({ name, last_characters, permissions }) => (
        <Identity
          title={name}
          detail={`…${last_characters} · ${permissions ? summarize(permissions) : t('allOfUser')}`}
        />
      ),
    },
    { title: t('user'), from: 'medium', cell: (token) => token.user_name },
    {
      title: t('lastUsed'),
      from: 'medium',
      cell: ({ last_used_at, last_used_ip }) =>
        last_used_at ? <Identity title={formatTime(last_used_at)} detail={last_used_ip} /> : t('never'),
    },
    { title: t('expires'), from: 'small', cell: expiry },
    {
      title: t('actions'),
      hideTitle: true,
      cell: (token) => <TokenActions token={token} forStaff={forStaff} />,
    },
  ],
})

export function TokensTable({ forStaff }: { forStaff: boolean }): ReactNode {
  const creating = useOpenForm('token')
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => creating.open()}>
      {t('add')}
    </Button>
  )
  return (
    <>
      <DataTable
        list={tokenList(forStaff)}
        actions={
          <>
            <ButtonLink to={referencePath} icon={BookOpen}>
              {t('reference')}
            </ButtonLink>
            {add}
          </>
        }
        empty={
          <EmptyState
            icon={Braces}
            title={t('empty')}
            text={t(forStaff ? 'staffText' : 'emptyText')}
            action={add}
          />
        }
      />
      {creating.value && <CreateDialog forStaff={forStaff} onClose={creating.close} />}
    </>
  )
}
