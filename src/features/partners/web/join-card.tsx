import type { ReactNode } from 'react'
import { change, useData } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { Card } from '#ui/components/card.tsx'
import { CheckboxField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useGo } from '#ui/screens/navigation.ts'
import { useRefusal } from '#ui/session.ts'
import { getPartner, joinProgramme } from '../contract.ts'
import { LevelTerms } from './level-terms.tsx'
import { t } from './messages.ts'

/** Shows nothing to a partner. */
export function JoinCard(): ReactNode {
  const partner = useData(getPartner)
  const go = useGo()
  const refusal = useRefusal(joinProgramme)
  const form = useForm(joinProgramme.body, { accept_terms: false })
  if (partner.is_affiliate) return null
  if (!partner.can_join) return <Alert tone="info">{t('joinEnded')}</Alert>
  return (
    <Card title={t('join')} description={t('joinText')}>
      <LevelTerms partner={partner} />
      <Form
        form={form}
        guarded={false}
        onSubmit={(body) => change(joinProgramme, { body }).then(() => go('/partner/links'))}
      >
        <CheckboxField form={form} name="accept_terms" label={t('joinTerms')} />
        <FormActions submit={t('join')} disabledReason={refusal} />
      </Form>
    </Card>
  )
}
