import { useQuery } from '@tanstack/react-query'
import { RotateCw } from 'lucide-react'
import type { ReactNode } from 'react'
import { change, queryFor } from '#ui/api/queries.ts'
import { Badge } from '#ui/components/badge.tsx'
import { Button } from '#ui/components/button.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { Spinner } from '#ui/components/spinner.tsx'
import { CheckboxField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { useRefusal } from '#ui/session.ts'
import { getAllocation, rebootAllocation, type Hardware } from '../contract.ts'
import { linkTones } from './kinds.ts'
import { t } from './messages.ts'

type Held = Hardware['allocations'][number]

function RebootDialog({
  allocation: { id, hostname },
  onClose,
}: {
  allocation: Held
  onClose: () => void
}): ReactNode {
  const form = useForm(rebootAllocation.body, { cycle_power: false })
  return (
    <Dialog title={t('rebootTitle', { hostname })} description={t('rebootText')} onClose={onClose}>
      <Form
        form={form}
        guarded={false}
        onSubmit={(body) => change(rebootAllocation, { params: { id }, body }).then(onClose)}
      >
        <CheckboxField form={form} name="cycle_power" label={t('cycle')} hint={t('cycleHint')} />
        <FormActions submit={t('reboot')} variant="danger" onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export function AllocationRow({ allocation, isActive }: { allocation: Held; isActive: boolean }): ReactNode {
  const { id, hostname, main_ip, link_status, is_rebootable } = allocation
  const rebooting = useOpenForm('reboot')
  const { data, isPending } = useQuery({
    ...queryFor(getAllocation, { params: { id } }),
    refetchInterval: 60_000,
  })
  const power = data?.power_status ?? 'unknown'
  const obstacle =
    useRefusal(rebootAllocation) ?? (is_rebootable ? undefined : t(isActive ? 'noController' : 'notActive'))
  return (
    <li className="flex flex-wrap items-center gap-2 px-4 py-2.5 sm:px-5">
      <div className="min-w-0 grow basis-48">
        <p className="truncate font-medium">{hostname}</p>
        <Copyable label={t('address')} value={main_ip} />
      </div>
      <Badge tone={linkTones[link_status]}>{t(`link.${link_status}`)}</Badge>
      {isPending ? (
        <Spinner />
      ) : (
        <Badge tone={power === 'on' ? 'success' : 'neutral'}>{t(`power.${power}`)}</Badge>
      )}
      <Button size="small" icon={RotateCw} disabledReason={obstacle} onClick={() => rebooting.open(id)}>
        {t('reboot')}
      </Button>
      {rebooting.value === String(id) && <RebootDialog allocation={allocation} onClose={rebooting.close} />}
    </li>
  )
}
