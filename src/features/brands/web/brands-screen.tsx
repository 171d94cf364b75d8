import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { Badge } from '#ui/components/badge.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { FieldRow, Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useGo } from '#ui/screens/navigation.ts'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { addBrand, listBrands } from '../staff-contract.ts'
import { BrandMark } from './brand-mark.tsx'
import { t } from './messages.ts'

function AddDialog({ onClose }: { onClose: () => void }): ReactNode {
  const go = useGo()
  const { accent, accent_dark, currency, app_types, cookie_prefix } = useData(listBrands)[0] ?? {}
  const form = useForm(addBrand.body, {
    ...{ accent, accent_dark, currency, app_types, cookie_prefix },
    ...{ name: '', hosts: '', support_email: '', sender_email: '', invoice_prefix: '' },
  })
  return (
    <Dialog title={t('add')} onClose={onClose}>
      <Form
        form={form}
        onSubmit={(body) => change(addBrand, { body }).then(({ id }) => go(`/staff/brands/${id}`))}
      >
        <TextField form={form} name="name" label={t('name')} />
        <TextField
          form={form}
          name="hosts"
          label={t('hosts')}
          hint={t('hostsHint')}
          placeholder="my.example.com"
          mono
        />
        <TextField form={form} name="support_email" label={t('support')} inputMode="email" />
        <TextField form={form} name="sender_email" label={t('sender')} inputMode="email" />
        <FieldRow>
          <TextField form={form} name="currency" label={t('currency')} mono />
          <TextField form={form} name="invoice_prefix" label={t('invoicePrefix')} mono />
        </FieldRow>
        <FormActions submit={t('add')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export default function BrandsScreen(): ReactNode {
  const adding = useOpenForm('add')
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => adding.open()}>
      {t('add')}
    </Button>
  )
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} actions={add} />
      <Card flush>
        <Rows>
          {useData(listBrands).map((brand) => (
            <Row
              key={brand.id}
              title={brand.name}
              detail={`${brand.url} · ${brand.currency}`}
              picture={<BrandMark {...brand} />}
              to={`/staff/brands/${brand.id}`}
            >
              {!brand.seller && <Badge tone="warning">{t('noSeller')}</Badge>}
              {brand.is_default && <Badge>{t('default')}</Badge>}
            </Row>
          ))}
        </Rows>
      </Card>
      {adding.value && <AddDialog onClose={adding.close} />}
    </>
  )
}

BrandsScreen.prefetch = () => prefetch(listBrands)
