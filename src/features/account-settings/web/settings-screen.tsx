import type { ReactNode } from 'react'
import { listAddresses } from '#features/addresses/contract.ts'
import { AddressesCard, allAddresses } from '#features/addresses/web/index.ts'
import { OwnDataCard } from '#features/privacy/web/index.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { Columns } from '#ui/components/page.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { CheckboxField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { usePortal } from '#ui/screens/portal.ts'
import type { Visit } from '#ui/screens/screen.ts'
import { useMay, useRefusal } from '#ui/session.ts'
import { LegalLinks } from '#ui/shell/brand.tsx'
import { editAccount, getAccountSettings } from '../contract.ts'
import { t } from './messages.ts'
import { SecurityCard } from './security-card.tsx'

function DetailsCard(): ReactNode {
  const form = useForm(editAccount.body, useData(getAccountSettings))
  return (
    <Card title={t('details')}>
      <Form form={form} onSubmit={(body) => change(editAccount, { body }).then(() => toast(t('saved')))}>
        <TextField form={form} name="name" label={t('name')} autoComplete="organization" />
        <CheckboxField form={form} name="marketing_emails" label={t('marketing')} />
        <FormActions submit={t('save')} disabledReason={useRefusal(editAccount)} />
      </Form>
    </Card>
  )
}

export default function SettingsScreen(): ReactNode {
  const may = useMay()
  const hasLegalLinks = usePortal().brand.legal_links.length > 0
  const aside = (
    <>
      {may(getAccountSettings) && <SecurityCard />}
      {may(getAccountSettings) && <OwnDataCard />}
      {hasLegalLinks && (
        <Card title={t('legal')}>
          <LegalLinks className="link self-start text-sm" />
        </Card>
      )}
    </>
  )
  return (
    <Columns aside={aside}>
      {may(getAccountSettings) && <DetailsCard />}
      {may(listAddresses) && <AddressesCard />}
    </Columns>
  )
}

SettingsScreen.prefetch = ({ may }: Visit) =>
  Promise.all([
    may(getAccountSettings) ? prefetch(getAccountSettings) : Promise.resolve(),
    may(listAddresses) ? prefetch(listAddresses, allAddresses) : Promise.resolve(),
  ])
