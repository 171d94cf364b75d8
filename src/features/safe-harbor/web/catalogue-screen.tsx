import { Bandage } from 'lucide-react'
import type { ReactNode } from 'react'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { Badge } from '#ui/components/badge.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { CheckboxField, SelectField, TextAreaField, TextField } from '#ui/forms/fields.tsx'
import { useForm } from '#ui/forms/form.tsx'
import { EditableTable } from '#ui/table/editable-table.tsx'
import {
  addCataloguePatch,
  changeCataloguePatch,
  listCatalogue,
  severities,
  type CataloguePatch,
} from '../contract.ts'
import { t } from './messages.ts'
import { ReadFileButton } from './read-file-button.tsx'
import { SeverityBadge } from './severity-badge.tsx'

const severityOptions = severities.map((value) => ({ value, label: t(`severity.${value}`) }))

function AddDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm(addCataloguePatch.body, { name: '', description: '', severity: 'important', diff: '' })
  return (
    <DialogForm
      {...{ form, onClose }}
      wide
      title={t('addPatch')}
      submit={t('save')}
      onSubmit={(body) => change(addCataloguePatch, { body })}
    >
      <TextField form={form} name="name" label={t('name')} />
      <TextField form={form} name="description" label={t('description')} optional />
      <SelectField form={form} name="severity" label={t('severity')} options={severityOptions} />
      <TextAreaField form={form} name="diff" label={t('diff')} hint={t('diffHint')} rows={8} mono />
      <ReadFileButton
        onText={(text) => form.setValue('diff', text, { shouldDirty: true, shouldValidate: true })}
      />
    </DialogForm>
  )
}

function ChangeDialog({ patch, onClose }: { patch: CataloguePatch; onClose: () => void }): ReactNode {
  const form = useForm(changeCataloguePatch.body, patch)
  return (
    <DialogForm
      {...{ form, onClose }}
      title={patch.name}
      submit={t('save')}
      onSubmit={(body) => change(changeCataloguePatch, { params: { id: patch.id }, body })}
    >
      <TextField form={form} name="name" label={t('name')} />
      <TextField form={form} name="description" label={t('description')} optional />
      <SelectField form={form} name="severity" label={t('severity')} options={severityOptions} />
      <CheckboxField form={form} name="is_withdrawn" label={t('withdrawn')} hint={t('withdrawnHint')} />
    </DialogForm>
  )
}

export default function CatalogueScreen(): ReactNode {
  return (
    <>
      <PageHeader title={t('catalogue')} description={t('catalogueText')} />
      <EditableTable
        title={t('catalogueCard')}
        description={t('catalogueCardText')}
        addLabel={t('addPatch')}
        rows={useData(listCatalogue)}
        nameOf={({ name }) => name}
        empty={<EmptyState icon={Bandage} title={t('emptyCatalogue')} text={t('emptyCatalogueText')} />}
        columns={[
          { title: t('patch'), cell: (patch) => <Identity title={patch.name} detail={patch.description} /> },
          { title: t('files'), align: 'right', from: 'small', cell: ({ files }) => files.length },
          {
            title: t('severity'),
            cell: (patch) =>
              patch.is_withdrawn ? (
                <Badge>{t('withdrawn')}</Badge>
              ) : (
                <SeverityBadge severity={patch.severity} />
              ),
          },
        ]}
        editor={(patch, onClose) =>
          patch ? <ChangeDialog patch={patch} onClose={onClose} /> : <AddDialog onClose={onClose} />
        }
      />
    </>
  )
}

CatalogueScreen.prefetch = () => prefetch(listCatalogue)
