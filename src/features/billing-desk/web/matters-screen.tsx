import { CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { listMatters, releaseAccount } from '#features/billing/contract.ts'
import { customerScreenPath } from '#features/customers/contract.ts'
import { identifyPayment } from '#features/payments/contract.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { formatCalendarDate } from '#shared/calendar.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { t } from './messages.ts'

type Matter = Output<typeof listMatters>[number]

function SettleDialog({ id, onClose }: { id: number; onClose: () => void }): ReactNode {
  const form = useForm(identifyPayment.body, { reference: '' })
  return (
    <Dialog title={t('settleTitle')} description={t('settleText')} onClose={onClose}>
      <Form form={form} onSubmit={(body) => change(identifyPayment, { params: { id }, body }).then(onClose)}>
        <TextField form={form} name="reference" label={t('gatewayReference')} autoComplete="off" mono />
        <FormActions submit={t('settle')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

function pathOf({ kind, client_id, invoice_id }: Matter): string {
  if (kind === 'tax-exemption') return '/staff/tax-exemptions?status=pending'
  return invoice_id === null ? customerScreenPath(client_id) : `/staff/invoices/${invoice_id}`
}

export default function MattersScreen(): ReactNode {
  const matters = useData(listMatters)
  const settling = useOpenForm('settle')
  return (
    <>
      <PageHeader title={t('matters')} description={t('mattersText')} />
      <Card flush>
        {matters.length === 0 ? (
          <EmptyState icon={CircleCheck} title={t('noMatters')} text={t('noMattersText')} />
        ) : (
          <Rows>
            {matters.map((matter, index) => {
              const { kind, id, client_name, detail, since } = matter
              return (
                <Row
                  key={index}
                  title={`${t(`kind.${kind}`)} · ${client_name}`}
                  detail={`${t('since', { date: formatCalendarDate(since) })} · ${detail}`}
                  to={pathOf(matter)}
                >
                  {kind === 'set-aside' && (
                    <ActionButton size="small" action={() => change(releaseAccount, { params: { id } })}>
                      {t('release')}
                    </ActionButton>
                  )}
                  {kind === 'unanswered-payment' && (
                    <Button size="small" onClick={() => settling.open(id)}>
                      {t('settle')}
                    </Button>
                  )}
                </Row>
              )
            })}
          </Rows>
        )}
      </Card>
      {settling.value && <SettleDialog id={Number(settling.value)} onClose={settling.close} />}
    </>
  )
}

MattersScreen.prefetch = () => prefetch(listMatters)
