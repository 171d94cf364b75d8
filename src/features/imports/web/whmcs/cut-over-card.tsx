import { useSuspenseQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { change, queryFor } from '#ui/api/queries.ts'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Fact, Facts } from '#ui/components/facts.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { formatNumber } from '#ui/format.ts'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { CheckboxField, TextField } from '#ui/forms/fields.tsx'
import { useForm } from '#ui/forms/form.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { cutOverChoices, cutOverFromWhmcs, getWaiting } from '../../whmcs-calls.ts'
import { t } from './messages.ts'

function CutOverDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm(cutOverChoices, { chase_days: 60, charge_overdue: false, whmcs_is_stopped: false })
  return (
    <DialogForm
      title={t('cutOverTitle')}
      description={t('cutOverText')}
      form={form}
      submit={t('confirm')}
      onSubmit={(body) => change(cutOverFromWhmcs, { body }).then(() => toast(t('done')))}
      onClose={onClose}
    >
      <TextField
        form={form}
        name="chase_days"
        label={t('chaseDays')}
        hint={t('chaseDaysHint')}
        inputMode="numeric"
      />
      <CheckboxField form={form} name="charge_overdue" label={t('chargeOverdue')} />
      <CheckboxField form={form} name="whmcs_is_stopped" label={t('stopped')} />
    </DialogForm>
  )
}

export function CutOverCard(): ReactNode {
  const { data: waiting } = useSuspenseQuery({ ...queryFor(getWaiting), refetchOnMount: 'always' })
  const cutting = useOpenForm('cut-over')
  return (
    <>
      {waiting.accounts > 0 && (
        <Card title={t('cutOver')} description={t('waitingText')}>
          <Facts>
            <Fact label={t('accounts')}>{formatNumber(waiting.accounts)}</Fact>
            <Fact label={t('open')}>{formatNumber(waiting.open_invoices)}</Fact>
            <Fact label={t('overdue')}>{formatNumber(waiting.overdue_invoices)}</Fact>
            <Fact label={t('due')}>{formatNumber(waiting.due_services)}</Fact>
          </Facts>
          <Button onClick={() => cutting.open()}>{t('begin')}</Button>
        </Card>
      )}
      {cutting.value && <CutOverDialog onClose={cutting.close} />}
    </>
  )
}
