import { Ban, Pencil } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { can } from '#shared/access.ts'
import { change } from '#ui/api/queries.ts'
import { ActionMenu } from '#ui/components/action-menu.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useMay, useSession } from '#ui/session.ts'
import { renameApiToken, revokeApiToken, revokeStaffToken, type ApiToken } from '../contract.ts'
import { t } from './messages.ts'

function RenameDialog({ token: { id, name }, onClose }: { token: ApiToken; onClose: () => void }): ReactNode {
  const form = useForm(renameApiToken.body, { name })
  return (
    <Dialog title={t('rename')} onClose={onClose}>
      <Form form={form} onSubmit={(body) => change(renameApiToken, { params: { id }, body }).then(onClose)}>
        <TextField form={form} name="name" label={t('name')} autoComplete="off" />
        <FormActions submit={t('rename')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export function TokenActions({ token, forStaff }: { token: ApiToken; forStaff: boolean }): ReactNode {
  const may = useMay()
  const isOwn = useSession()?.userId === token.user_id
  const [open, setOpen] = useState<'rename' | 'revoke'>()
  const close = (): void => setOpen(undefined)
  const mayDo = (action: 'write' | 'delete'): boolean => isOwn || may({ access: can(action, 'users') })
  return (
    <>
      <ActionMenu
        label={t('actionsFor', { name: token.name })}
        actions={[
          !forStaff &&
            mayDo('write') && { title: t('rename'), icon: Pencil, onSelect: () => setOpen('rename') },
          (forStaff || mayDo('delete')) && {
            title: t('revoke'),
            icon: Ban,
            onSelect: () => setOpen('revoke'),
          },
        ]}
      />
      {open === 'rename' && <RenameDialog token={token} onClose={close} />}
      {open === 'revoke' && (
        <Confirm
          title={t('revoke')}
          description={t('revokeText')}
          confirmLabel={t('revoke')}
          typedName={token.name}
          onConfirm={() => change(forStaff ? revokeStaffToken : revokeApiToken, { params: { id: token.id } })}
          onClose={close}
        />
      )}
    </>
  )
}
