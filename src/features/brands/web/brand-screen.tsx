import { Mail } from 'lucide-react'
import type { ReactNode } from 'react'
import { listStaffApps } from '#features/catalog-editor/contract.ts'
import { SellerCard } from '#features/tax/web/index.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { ButtonLink } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Columns, PageHeader } from '#ui/components/page.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { ChecklistField } from '#ui/forms/checklist-field.tsx'
import { CheckboxField, TextAreaField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { usePortal } from '#ui/screens/portal.ts'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { getBrand, replaceBrand, type StaffBrand } from '../staff-contract.ts'
import { LookCard, type BrandForm } from './look-card.tsx'
import { t } from './messages.ts'

function ContactCard({ form, brand }: { form: BrandForm; brand: StaffBrand }): ReactNode {
  const link = { form, mono: true, optional: true, inputMode: 'url' } as const
  return (
    <Card title={t('contact')}>
      <TextField
        form={form}
        name="hosts"
        label={t('hosts')}
        hint={brand.is_default ? t('defaultHostsHint', { url: brand.url }) : t('hostsHint')}
        optional={brand.is_default}
        mono
      />
      <FieldRow>
        <TextField form={form} name="support_email" label={t('support')} inputMode="email" />
        <TextField form={form} name="sender_email" label={t('sender')} inputMode="email" />
      </FieldRow>
      <TextAreaField form={form} name="address_lines" label={t('postal')} rows={3} optional />
      <TextField {...link} name="terms_url" label={t('terms')} />
      <FieldRow>
        <TextField {...link} name="privacy_url" label={t('privacy')} />
        <TextField {...link} name="acceptable_use_url" label={t('acceptableUse')} />
      </FieldRow>
    </Card>
  )
}

function ShopCard({ form }: { form: BrandForm }): ReactNode {
  const apps = useData(listStaffApps).map(({ type, name }) => ({ value: type, label: name }))
  const links = usePortal()
    .screens.filter(
      ({ access, menu, frame }) => access.kind === 'permission' && (menu ?? frame === 'billing'),
    )
    .map(({ name, title }) => ({ value: name, label: title }))
  return (
    <Card title={t('shop')}>
      <FieldRow>
        <TextField form={form} name="currency" label={t('currency')} hint={t('currencyHint')} mono />
        <TextField form={form} name="invoice_prefix" label={t('invoicePrefix')} mono />
        <TextField form={form} name="cookie_prefix" label={t('cookiePrefix')} mono />
      </FieldRow>
      <ChecklistField form={form} name="app_types" label={t('apps')} options={apps} />
      <CheckboxField form={form} name="offers_auto_install" label={t('autoInstall')} />
      <TextField form={form} name="plan_markers" label={t('markers')} hint={t('markersHint')} mono optional />
      <CheckboxField form={form} name="sells_marked_plans" label={t('onlyMarked')} />
      <ChecklistField form={form} name="hidden_links" label={t('hidden')} options={links} />
    </Card>
  )
}

function Editor({ brand }: { brand: StaffBrand }): ReactNode {
  const form = useForm(replaceBrand.body, {
    ...brand,
    hosts: brand.hosts.join(' '),
    plan_markers: brand.plan_markers.join(' '),
    address_lines: brand.address_lines.join('\n'),
  })
  return (
    <Form
      form={form}
      onSubmit={(body) =>
        change(replaceBrand, { params: { id: brand.id }, body }).then(() => toast(t('saved')))
      }
    >
      <LookCard form={form} />
      <ContactCard form={form} brand={brand} />
      <ShopCard form={form} />
      <FormActions submit={t('save')} />
    </Form>
  )
}

export default function BrandScreen({ id }: Place): ReactNode {
  const brand = useData(getBrand, { params: { id } })
  const templates = (
    <ButtonLink to={`/staff/mail-templates?brand=${id}`} icon={Mail}>
      {t('templates')}
    </ButtonLink>
  )
  return (
    <>
      <PageHeader title={brand.name} description={brand.url} actions={templates} />
      <Columns key={id} aside={<SellerCard brandId={id} seller={brand.seller} />}>
        <Editor brand={brand} />
      </Columns>
    </>
  )
}

BrandScreen.prefetch = ({ id }: Visit) =>
  Promise.all([prefetch(getBrand, { params: { id } }), prefetch(listStaffApps)])
