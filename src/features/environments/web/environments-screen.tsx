import { ArrowUpFromLine, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import * as z from 'zod'
import {
  getSite,
  listChildSites,
  siteNameField,
  siteScreenPath,
  type Site,
} from '#features/sites/contract.ts'
import type { Input } from '#ui/api/call.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { Badge, StatusBadge } from '#ui/components/badge.tsx'
import { Button, ButtonLink } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { CheckboxField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useGo } from '#ui/screens/navigation.ts'
import { useOpenForm } from '#ui/screens/open-form.ts'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { useRefusal } from '#ui/session.ts'
import { createSite, getPlanRoom, pushSite } from '../contract.ts'
import { t } from './messages.ts'
import { PushDialog } from './push-dialog.tsx'

interface Props {
  site: Site
  type: 'staging' | 'development'
}

const children = (id: number): Input<typeof listChildSites> => ({ params: { id }, query: { pageSize: 500 } })
const copySchema = z.object({ nickname: siteNameField, scrub_account: z.boolean() })

function CopyDialog({ site, type, onClose }: Props & { onClose: () => void }): ReactNode {
  const go = useGo()
  const form = useForm(copySchema, { nickname: `${site.nickname} (${type})`, scrub_account: false })
  const submit = async (values: z.infer<typeof copySchema>): Promise<void> => {
    const copy = await change(createSite, {
      body: { ...values, ref_cloud_account_id: site.id, ref_type: type },
    })
    await go(siteScreenPath(copy.id), { ignoreBlocker: true })
  }
  return (
    <Dialog title={t(`create.${type}`)} description={t('createText')} onClose={onClose}>
      <Form form={form} onSubmit={submit}>
        <TextField form={form} name="nickname" label={t('name')} />
        {site.app.is_wordpress_based && (
          <CheckboxField form={form} name="scrub_account" label={t('scrub')} hint={t('scrubHint')} />
        )}
        <FormActions submit={t(`create.${type}`)} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

function PushButton({ copy }: { copy: Site }): ReactNode {
  const go = useGo()
  const pushing = useOpenForm('push')
  const refusal = useRefusal(pushSite)
  if (copy.state !== 'stable') return <StatusBadge status={copy.state} />
  // Its steps show on the live site's pages.
  const follow = (): Promise<void> => go(`${siteScreenPath(copy.parent_id ?? copy.id)}/environments`)
  return (
    <>
      <Button
        size="small"
        icon={ArrowUpFromLine}
        disabledReason={refusal}
        onClick={() => pushing.open(copy.id)}
      >
        {t('push')}
      </Button>
      {pushing.value === String(copy.id) && (
        <PushDialog copy={copy} onClose={pushing.close} onPushed={follow} />
      )}
    </>
  )
}

function Copies({ site, type }: Props): ReactNode {
  const room = useData(getPlanRoom, { params: { id: site.service_id } })[type]
  const copies = useData(listChildSites, children(site.id)).items.filter(
    (copy) => copy.environment_type === type && !copy.is_safe_harbor,
  )
  const creating = useOpenForm('create')
  const refusal = useRefusal(createSite) ?? (room.used >= room.limit ? t('full') : undefined)
  const create = (
    <Button size="small" icon={Plus} disabledReason={refusal} onClick={() => creating.open(type)}>
      {t('create')}
    </Button>
  )
  return (
    <Card title={t(type)} description={t('room', room)} action={create} flush>
      {copies.length === 0 && <p className="p-4 text-muted sm:px-5">{t(`empty.${type}`)}</p>}
      <Rows>
        {copies.map((copy) => (
          <Row key={copy.id} title={copy.nickname} detail={copy.domain} to={siteScreenPath(copy.id)}>
            {copy.is_scrubbed && <Badge className="@max-md:hidden">{t('scrubbed')}</Badge>}
            <PushButton copy={copy} />
          </Row>
        ))}
      </Rows>
      {creating.value === type && <CopyDialog site={site} type={type} onClose={creating.close} />}
    </Card>
  )
}

export default function EnvironmentsScreen({ id }: Place): ReactNode {
  const site = useData(getSite, { params: { id } })
  if (site.environment_type === 'production') {
    return (
      <>
        <Copies site={site} type="staging" />
        <Copies site={site} type="development" />
      </>
    )
  }
  return (
    <Card title={t('copyOf')} action={<PushButton copy={site} />}>
      <p className="text-muted">{t('copyText')}</p>
      <ButtonLink to={siteScreenPath(site.parent_id ?? id)} className="self-start">
        {t('openLive')}
      </ButtonLink>
    </Card>
  )
}

EnvironmentsScreen.prefetch = ({ id }: Visit) =>
  Promise.all([
    prefetch(listChildSites, children(id)),
    prefetch(getSite, { params: { id } }).then((site) =>
      prefetch(getPlanRoom, { params: { id: site.service_id } }),
    ),
  ])
