import { Handshake } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import * as z from 'zod'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { Badge } from '#ui/components/badge.tsx'
import { Button } from '#ui/components/button.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { SelectField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import type { Visit } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { listLevels, listPartners, setPartnerLevel, type ListedPartner } from '../contract.ts'
import { t } from './messages.ts'

const schema = z.object({ level: z.string().transform((name) => name || null) })

function LevelDialog({ partner, onClose }: { partner: ListedPartner; onClose: () => void }): ReactNode {
  const levels = useData(listLevels).map(({ name }) => ({ value: name, label: name }))
  const form = useForm(schema, { level: partner.level ?? '' })
  return (
    <Dialog title={partner.name} onClose={onClose}>
      <Form
        form={form}
        onSubmit={(body) => change(setPartnerLevel, { params: { id: partner.id }, body }).then(onClose)}
      >
        <SelectField
          form={form}
          name="level"
          label={t('level')}
          options={[...levels, { value: '', label: t('endPartnership') }]}
        />
        <FormActions submit={t('save')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

function ChangeLevel({ partner }: { partner: ListedPartner }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <Button size="small" onClick={() => setOpen(true)}>
        {t('changeLevel')}
      </Button>
      {isOpen && <LevelDialog partner={partner} onClose={() => setOpen(false)} />}
    </>
  )
}

const partners = defineList({
  endpoint: listPartners,
  label: t('programme'),
  rowKey: (partner) => partner.id,
  search: { field: 'match[name]', label: t('searchPartners') },
  columns: [
    { title: t('partner'), sortBy: 'name', cell: (partner) => <Identity title={partner.name} /> },
    {
      title: t('level'),
      from: 'small',
      cell: ({ level }) => <Badge tone={level ? 'accent' : 'neutral'}>{level ?? t('ended')}</Badge>,
    },
    { title: t('hits'), sortBy: 'hits', align: 'right', from: 'medium', cell: (partner) => partner.hits },
    {
      title: t('referrals'),
      sortBy: 'referrals',
      align: 'right',
      from: 'medium',
      cell: (partner) => partner.referrals,
    },
    { title: t('actions'), hideTitle: true, cell: (partner) => <ChangeLevel partner={partner} /> },
  ],
})

export default function StaffPartnersScreen(): ReactNode {
  return (
    <DataTable
      list={partners}
      empty={<EmptyState icon={Handshake} title={t('noPartners')} text={t('noPartnersText')} />}
    />
  )
}

StaffPartnersScreen.prefetch = ({ search }: Visit) =>
  Promise.all([prefetchList(partners, search), prefetch(listLevels)])
