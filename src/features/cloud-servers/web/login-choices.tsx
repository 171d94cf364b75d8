import type { ReactNode } from 'react'
import { listSshKeys } from '#features/ssh-keys/contract.ts'
import { useData } from '#ui/api/queries.ts'
import { ChoiceCard, ChoiceGroup } from '#ui/components/choices.tsx'
import { Link } from '#ui/components/link.tsx'
import { t } from './messages.ts'
import { wholeList } from './size-table.tsx'

export interface Login {
  use_password: boolean
  ssh_key_ids: number[]
}

export const passwordLogin: Login = { use_password: true, ssh_key_ids: [] }

export function LoginChoices({
  value,
  onChange,
}: {
  value: Login
  onChange: (login: Login) => void
}): ReactNode {
  const keys = useData(listSshKeys, wholeList).items
  const { use_password, ssh_key_ids: ids } = value
  return (
    <>
      <ChoiceGroup legend={t('login')} columns={2}>
        <ChoiceCard
          type="checkbox"
          title={t('usePassword')}
          detail={t('usePasswordText')}
          checked={use_password}
          onChange={(isChosen) => onChange({ ...value, use_password: isChosen })}
        />
        {keys.map(({ id, name, type, user_name }) => (
          <ChoiceCard
            key={id}
            type="checkbox"
            title={name}
            detail={`${type} · ${user_name}`}
            checked={ids.includes(id)}
            onChange={(isChosen) =>
              onChange({
                ...value,
                ssh_key_ids: isChosen ? [...ids, id] : ids.filter((other) => other !== id),
              })
            }
          />
        ))}
      </ChoiceGroup>
      <Link to="/settings/ssh-keys" className="link self-start text-sm">
        {t('addKey')}
      </Link>
    </>
  )
}
