import clsx from 'clsx'
import { Check } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Finding } from '#shared/findings.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Alert } from '#ui/components/alert.tsx'
import { tones } from '#ui/components/badge.tsx'
import { Button, ButtonLink } from '#ui/components/button.tsx'
import { cardClasses } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { UsageBar } from '#ui/components/usage-bar.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { disconnect, getChecklist, steps, testStep, type Step } from '../contract.ts'
import { MailDialog, PaypalDialog, StripeDialog } from './connection-dialogs.tsx'
import { t } from './messages.ts'

const dialogs = { mail: MailDialog, stripe: StripeDialog, paypal: PaypalDialog }
type Kind = keyof typeof dialogs
const kindsOf: Partial<Record<Step, Kind[]>> = { mail: ['mail'], gateway: ['stripe', 'paypal'] }
const findingTones = { ok: 'success', warning: 'warning', failed: 'danger' } as const

function Connection({ kind }: { kind: Kind }): ReactNode {
  const { source, summary } = useData(getChecklist).connections[kind]
  const [editing, removing] = [useOpenForm('connect'), useOpenForm('disconnect')]
  const [name, Editor] = [t(`kind.${kind}`), dialogs[kind]]
  const isFixed = source === 'environment' || source === 'sandbox'
  return (
    <div role="group" aria-label={name} className="flex items-center gap-2 rounded-lg border px-3 py-2">
      <Identity title={name} detail={isFixed ? t(`source.${source}`) : (summary ?? t('none'))} />
      {source === 'stored' && (
        <Button size="small" onClick={() => removing.open(kind)}>
          {t('disconnect')}
        </Button>
      )}
      {!isFixed && (
        <Button size="small" variant={source ? 'secondary' : 'primary'} onClick={() => editing.open(kind)}>
          {t(source ? 'change' : 'connect')}
        </Button>
      )}
      {editing.value === kind && <Editor onClose={editing.close} />}
      {removing.value === kind && (
        <Confirm
          title={t('disconnectFrom', { name })}
          description={t(`disconnectText.${kind}`)}
          typedName={name}
          confirmLabel={t('disconnect')}
          onConfirm={() => change(disconnect, { query: { kind } })}
          onClose={removing.close}
        />
      )}
    </div>
  )
}

function StepItem({ step }: { step: Step }): ReactNode {
  const { done, brand_id } = useData(getChecklist)
  const [findings, setFindings] = useState<Finding[]>([])
  const isDone = done.includes(step)
  const paths = {
    brand: `/staff/brands/${brand_id}`,
    host: '/staff/hosts?add=new',
    package: '/staff/packages?add=new',
  }
  return (
    <li aria-label={t(`step.${step}`)} className="flex gap-3 p-4 sm:gap-4 sm:p-5">
      <span
        className={clsx(
          'grid size-7 shrink-0 place-items-center rounded-full text-sm font-semibold',
          tones[isDone ? 'success' : 'neutral'],
        )}
      >
        {isDone ? <Check className="size-4" /> : steps.indexOf(step) + 1}
        <span className="sr-only">{t(isDone ? 'done' : 'toDo')}</span>
      </span>
      <div className="flex min-w-0 grow flex-col gap-3">
        <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
          <div className="min-w-0">
            <h2 className="font-semibold">{t(`step.${step}`)}</h2>
            <p className="text-sm text-muted">{t(`stepText.${step}`)}</p>
          </div>
          <div className="flex gap-2">
            {step !== 'mail' && step !== 'gateway' && (
              <ButtonLink to={paths[step]} size="small" variant={isDone ? 'secondary' : 'primary'}>
                {t(`go.${step}`)}
              </ButtonLink>
            )}
            <ActionButton size="small" action={() => change(testStep, { body: { step } }).then(setFindings)}>
              {t('test')}
            </ActionButton>
          </div>
        </div>
        {kindsOf[step]?.map((kind) => (
          <Connection key={kind} kind={kind} />
        ))}
        {findings.map(({ subject, status, text, remedy }) => (
          <Alert key={subject + text} tone={findingTones[status]} title={subject}>
            {remedy ? `${text}\n${remedy}` : text}
          </Alert>
        ))}
      </div>
    </li>
  )
}

export default function ChecklistScreen(): ReactNode {
  const { done } = useData(getChecklist)
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      {done.length === steps.length ? (
        <Alert tone="success" title={t('ready')} action={<ButtonLink to="/shop">{t('shop')}</ButtonLink>}>
          {t('readyText')}
        </Alert>
      ) : (
        <UsageBar label={t('progress')} used={done.length} limit={steps.length} fillsUp />
      )}
      <ol className={clsx(cardClasses, 'divide-y')}>
        {steps.map((step) => (
          <StepItem key={step} step={step} />
        ))}
      </ol>
    </>
  )
}

ChecklistScreen.prefetch = () => prefetch(getChecklist)
