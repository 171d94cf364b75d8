import type { ReactNode } from 'react'
import { commandFor } from '#shared/api/command.ts'
import { useData } from '#ui/api/queries.ts'
import { Badge } from '#ui/components/badge.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { getCall, type Field } from '../contract.ts'
import { t } from './messages.ts'

function Fields({ title, fields, isInput }: { title: string; fields: Field[]; isInput: boolean }): ReactNode {
  return (
    fields.length > 0 && (
      <section>
        <h3 className="mb-1.5 text-sm font-medium">{title}</h3>
        <dl className="divide-y rounded-lg border text-sm">
          {fields.map(({ name, type, required }) => (
            <div key={name} className="grid grid-cols-2 gap-3 px-3 py-1.5 wrap-anywhere">
              <dt>
                <code>{name}</code>{' '}
                {isInput && required && <span className="text-xs text-warning">{t('required')}</span>}
              </dt>
              <dd className="text-muted">{type}</dd>
            </div>
          ))}
        </dl>
      </section>
    )
  )
}

export function CallDialog({ name, onClose }: { name: string; onClose: () => void }): ReactNode {
  const { summary, method, path, action, access, traits, ...call } = useData(getCall, { params: { name } })
  const body = [
    ...(action ? [{ name: '_action', type: JSON.stringify(action), required: true }] : []),
    ...(call.body ?? []),
  ]
  const needed = [...call.params, ...call.query, ...(call.body ?? [])].filter(
    (field) => field.required && !field.name.includes('.'),
  )
  const example = Object.fromEntries(needed.map((field) => [field.name, field.name.toUpperCase()]))
  return (
    <Dialog title={name} description={summary} onClose={onClose} wide>
      <div className="flex flex-wrap gap-2">
        <Badge
          tone="accent"
          className="h-auto! min-h-5.5 shrink! whitespace-normal!"
        >{`${t('access')}: ${access}`}</Badge>
        {traits.map((trait) => (
          <Badge key={trait}>{t(trait)}</Badge>
        ))}
      </div>
      <div className="flex flex-col rounded-lg border bg-subtle px-3 py-1.5">
        <Copyable label={t('request')} value={`${method} ${path}`} />
        {!traits.includes('session_only') && (
          <Copyable label={t('command')} value={commandFor(name, { body: example })} />
        )}
      </div>
      <Fields title={t('params')} fields={call.params} isInput />
      <Fields title={t('query')} fields={call.query} isInput />
      <Fields title={t('body')} fields={body} isInput />
      <Fields title={t('reply')} fields={call.reply} isInput={false} />
    </Dialog>
  )
}
