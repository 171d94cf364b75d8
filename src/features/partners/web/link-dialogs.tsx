import type { ReactNode } from 'react'
import { change, useData } from '#ui/api/queries.ts'
import { CopyButton } from '#ui/components/copy.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { addLink, changeLink, getPartner, type PartnerLink } from '../contract.ts'
import { t } from './messages.ts'

const schema = addLink.body.omit({ status: true })

export function LinkDialog({ link, onClose }: { link?: PartnerLink; onClose: () => void }): ReactNode {
  const { sites } = useData(getPartner)
  const form = useForm(schema, { name: link?.name ?? '', target_url: link?.target_url ?? '' })
  return (
    <Dialog title={t(link ? 'editLink' : 'addLink')} onClose={onClose}>
      <Form
        form={form}
        onSubmit={(body) =>
          (link ? change(changeLink, { params: { id: link.id }, body }) : change(addLink, { body })).then(
            onClose,
          )
        }
      >
        <TextField form={form} name="name" label={t('name')} autoComplete="off" />
        <TextField
          form={form}
          name="target_url"
          label={t('target')}
          hint={t('targetHint', { sites: sites.join(', ') })}
          optional
          mono
          inputMode="url"
        />
        <FormActions submit={t('save')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export function BannersDialog({ link, onClose }: { link: PartnerLink; onClose: () => void }): ReactNode {
  return (
    <Dialog title={t('banners')} description={t('bannersText')} wide onClose={onClose}>
      <ul className="flex flex-wrap gap-x-6 gap-y-3">
        {link.banners.map(({ size, image_url, html }) => (
          <li key={size}>
            <p className="flex items-center gap-1 text-sm font-medium">
              {size.replace('x', ' × ')}
              <CopyButton value={html} label={t('bannerHtml', { size })} />
            </p>
            {/* By its path, since the page may show only images of the host that it is on. */}
            <img src={new URL(image_url).pathname} alt="" className="max-h-64 w-auto max-w-full" />
          </li>
        ))}
      </ul>
    </Dialog>
  )
}
