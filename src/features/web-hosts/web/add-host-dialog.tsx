import { useQuery } from '@tanstack/react-query'
import { useEffect, useState, type ReactNode } from 'react'
import { LocationField } from '#features/catalog-editor/web/index.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { change, queryClient, queryFor } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { Button } from '#ui/components/button.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { FieldRow, Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { inviteHost, listWebHosts } from '../contract.ts'
import { t } from './messages.ts'

type Invitation = Output<typeof inviteHost>

function CommandDialog({ name, command, onClose }: Invitation & { onClose: () => void }): ReactNode {
  const { data } = useQuery({
    ...queryFor(listWebHosts, { query: { 'match[name]': name } }),
    refetchInterval: 2000,
  })
  const hasJoined = data?.items.some((host) => host.name === name) ?? false
  useEffect(() => {
    if (hasJoined) void queryClient.invalidateQueries()
  }, [hasJoined])
  return (
    <Dialog title={t('run', { name })} description={t('runText')} onClose={onClose} wide>
      <div className="rounded-lg border bg-subtle p-3">
        <Copyable label={t('command')} value={command} />
      </div>
      <Alert tone={hasJoined ? 'success' : 'info'}>{hasJoined ? t('joined', { name }) : t('waiting')}</Alert>
      <div className="flex justify-end">
        <Button variant={hasJoined ? 'primary' : 'secondary'} onClick={onClose}>
          {t('done')}
        </Button>
      </div>
    </Dialog>
  )
}

export function AddHostDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [invitation, setInvitation] = useState<Invitation>()
  const form = useForm(inviteHost.body, {
    name: '',
    location_id: '',
    ip: '',
    agent_ip: '',
    temp_domain_suffix: '',
    capacity: 200,
  })
  if (invitation) return <CommandDialog {...invitation} onClose={onClose} />
  return (
    <Dialog title={t('add')} description={t('addText')} onClose={onClose} wide>
      <Form form={form} onSubmit={(body) => change(inviteHost, { body }).then(setInvitation)}>
        <FieldRow>
          <TextField form={form} name="name" label={t('name')} placeholder="web1" />
          <LocationField form={form} name="location_id" />
        </FieldRow>
        <FieldRow>
          <TextField form={form} name="ip" label={t('ip')} hint={t('ipHint')} mono />
          <TextField form={form} name="agent_ip" label={t('agentIp')} hint={t('agentIpHint')} mono optional />
        </FieldRow>
        <FieldRow>
          <TextField
            form={form}
            name="temp_domain_suffix"
            label={t('suffix')}
            hint={t('suffixHint')}
            placeholder="web1.example.net"
            mono
          />
          <TextField form={form} name="capacity" label={t('capacity')} inputMode="numeric" />
        </FieldRow>
        <FormActions submit={t('getCommand')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}
