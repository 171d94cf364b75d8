import type { ReactNode } from 'react'
import { useController } from 'react-hook-form'
import { staffRoles, type StaffRole } from '#shared/access.ts'
import { change } from '#ui/api/queries.ts'
import { ChoiceCard, ChoiceGroup } from '#ui/components/choices.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { invitationDays, inviteStaff, setStaffRoles, type StaffMember } from '../contract.ts'
import { t } from './messages.ts'

interface RoleChoicesProps {
  value: StaffRole[]
  onChange: (roles: StaffRole[]) => void
  error: { message?: string } | undefined
}

function RoleChoices({ value, onChange, error }: RoleChoicesProps): ReactNode {
  return (
    <ChoiceGroup legend={t('roles')}>
      {staffRoles.map((role) => (
        <ChoiceCard
          key={role}
          type="checkbox"
          title={t(`role.${role}`)}
          detail={t(`roleText.${role}`)}
          checked={value.includes(role)}
          onChange={(checked) =>
            onChange(checked ? [...value, role] : value.filter((other) => other !== role))
          }
        />
      ))}
      {error && (
        <p role="alert" className="text-sm text-danger">
          {error.message}
        </p>
      )}
    </ChoiceGroup>
  )
}

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm(inviteStaff.body, { email: '', roles: [] })
  const { field, fieldState } = useController({ control: form.control, name: 'roles' })
  return (
    <Dialog
      title={t('inviteTitle')}
      description={t('inviteText', { days: invitationDays })}
      onClose={onClose}
    >
      <Form
        form={form}
        onSubmit={async (body) => {
          await change(inviteStaff, { body })
          toast(t('sent', { email: body.email }))
          onClose()
        }}
      >
        <TextField form={form} name="email" label={t('email')} type="email" autoComplete="off" />
        <RoleChoices value={field.value} onChange={field.onChange} error={fieldState.error} />
        <FormActions submit={t('send')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export function RolesDialog({
  member: { id, name, roles },
  onClose,
}: {
  member: StaffMember
  onClose: () => void
}): ReactNode {
  const form = useForm(setStaffRoles.body, { roles })
  const { field, fieldState } = useController({ control: form.control, name: 'roles' })
  return (
    <Dialog title={t('rolesOf', { name })} onClose={onClose}>
      <Form form={form} onSubmit={(body) => change(setStaffRoles, { params: { id }, body }).then(onClose)}>
        <RoleChoices value={field.value} onChange={field.onChange} error={fieldState.error} />
        <FormActions submit={t('save')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}
