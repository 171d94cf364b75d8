import { Bug, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { Badge } from '#ui/components/badge.tsx'
import { IconButton } from '#ui/components/button.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { CheckboxField, TextAreaField, TextField } from '#ui/forms/fields.tsx'
import { useForm } from '#ui/forms/form.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { EditableTable } from '#ui/table/editable-table.tsx'
import { addRuleSet, changeRuleSet, deleteRuleSet, listRuleSets, type RuleSet } from '../contract.ts'
import { t } from './messages.ts'
import { ReadFileButton } from './read-file-button.tsx'

function RulesDialog({ set, onClose }: { set: RuleSet | undefined; onClose: () => void }): ReactNode {
  const form = useForm(addRuleSet.body, set ?? { name: '', rules: '', is_enabled: true })
  return (
    <DialogForm
      {...{ form, onClose }}
      wide
      title={set?.name ?? t('addRules')}
      submit={t('save')}
      onSubmit={(body) =>
        set ? change(changeRuleSet, { params: { id: set.id }, body }) : change(addRuleSet, { body })
      }
    >
      <TextField form={form} name="name" label={t('name')} />
      <TextAreaField form={form} name="rules" label={t('rules')} rows={12} mono />
      <ReadFileButton
        onText={(text) => form.setValue('rules', text, { shouldDirty: true, shouldValidate: true })}
      />
      <CheckboxField form={form} name="is_enabled" label={t('isEnabled')} />
    </DialogForm>
  )
}

export default function RulesScreen(): ReactNode {
  const sets = useData(listRuleSets)
  const deleting = useOpenForm('delete')
  const doomed = sets.find(({ id }) => String(id) === deleting.value)
  return (
    <>
      <PageHeader title={t('rulesTitle')} description={t('rulesText')} />
      <EditableTable
        title={t('ruleSets')}
        description={t('ruleSetsText')}
        addLabel={t('addRules')}
        rows={sets}
        nameOf={({ name }) => name}
        empty={<EmptyState icon={Bug} title={t('noRules')} text={t('noRulesText')} />}
        columns={[
          { title: t('name'), cell: ({ name }) => <Identity title={name} /> },
          {
            title: t('status'),
            cell: ({ is_enabled }) => (
              <Badge tone={is_enabled ? 'success' : 'neutral'}>{t(is_enabled ? 'on' : 'off')}</Badge>
            ),
          },
          {
            title: t('delete'),
            hideTitle: true,
            cell: ({ id, name }) => (
              <IconButton
                icon={Trash2}
                label={t('deleteNamed', { name })}
                onClick={() => deleting.open(id)}
              />
            ),
          },
        ]}
        editor={(set, onClose) => <RulesDialog set={set} onClose={onClose} />}
      />
      {doomed && (
        <Confirm
          title={t('deleteNamed', { name: doomed.name })}
          confirmLabel={t('delete')}
          typedName={doomed.name}
          onConfirm={() => change(deleteRuleSet, { params: { id: doomed.id } })}
          onClose={deleting.close}
        />
      )}
    </>
  )
}

RulesScreen.prefetch = () => prefetch(listRuleSets)
