import type { ReactNode } from 'react'
import * as z from 'zod'
import { listSiteAddons } from '#features/site-addons/contract.ts'
import { AddonsCard } from '#features/site-addons/web/index.ts'
import { defineMessages } from '#shared/messages.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Alert } from '#ui/components/alert.tsx'
import { Card } from '#ui/components/card.tsx'
import { Fact, Facts } from '#ui/components/facts.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { getNewRelic, licenseKeyField, setNewRelic } from '../contract.ts'

const t = defineMessages('integrations', {
  en: {
    title: 'New Relic',
    text: 'Sends the timings and errors of this site’s PHP to your own New Relic account.',
    key: 'License key',
    keyHint: 'In New Relic, under API keys, of type INGEST - LICENSE.',
    app: 'Reports as',
    connect: 'Connect',
    disconnect: 'Disconnect',
    noExtension:
      'This site’s PHP does not have New Relic’s extension, so nothing is reported. Our support can add it.',
  },
})

function Connect({ id }: { id: number }): ReactNode {
  const form = useForm(z.object({ key: licenseKeyField }), { key: '' })
  return (
    <Form form={form} onSubmit={(body) => change(setNewRelic, { params: { id }, body })}>
      <TextField form={form} name="key" label={t('key')} hint={t('keyHint')} mono autoComplete="off" />
      <FormActions submit={t('connect')} variant="secondary" />
    </Form>
  )
}

export default function IntegrationsScreen({ id }: Place): ReactNode {
  const { enabled, key, app_name, has_extension } = useData(getNewRelic, { params: { id } })
  const disconnect = enabled && (
    <ActionButton
      size="small"
      action={() => change(setNewRelic, { params: { id }, body: { enabled: false } })}
    >
      {t('disconnect')}
    </ActionButton>
  )
  return (
    <>
      <Card title={t('title')} description={t('text')} action={disconnect}>
        {has_extension === false && <Alert tone="warning">{t('noExtension')}</Alert>}
        {enabled ? (
          <Facts>
            <Fact label={t('key')}>
              <code>{key}</code>
            </Fact>
            <Fact label={t('app')}>{app_name}</Fact>
          </Facts>
        ) : (
          <Connect key={id} id={id} />
        )}
      </Card>
      <AddonsCard siteId={id} />
    </>
  )
}

IntegrationsScreen.prefetch = ({ id }: Visit) =>
  Promise.all([prefetch(getNewRelic, { params: { id } }), prefetch(listSiteAddons, { params: { id } })])
