import { Pencil, Plus, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { ActionMenu } from '#ui/components/action-menu.tsx'
import { Badge } from '#ui/components/badge.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { CheckboxField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { addLevel, changeLevel, deleteLevel, getRules, listLevels, type Level } from '../contract.ts'
import { recurringTerms } from './level-terms.tsx'
import { t } from './messages.ts'
import { RulesCard } from './rules-card.tsx'

const blank = {
  name: '',
  one_time_percent: '',
  recurring_percent: '',
  recurring_months: '',
  is_default: false,
}

function LevelDialog({ level, onClose }: { level: Level | undefined; onClose: () => void }): ReactNode {
  const form = useForm(addLevel.body, level ?? blank)
  return (
    <Dialog title={level?.name ?? t('addLevel')} onClose={onClose}>
      <Form
        form={form}
        onSubmit={(body) =>
          (level ? change(changeLevel, { params: { id: level.id }, body }) : change(addLevel, { body })).then(
            onClose,
          )
        }
      >
        <TextField form={form} name="name" label={t('name')} autoComplete="off" />
        <TextField form={form} name="one_time_percent" label={t('oneTimeField')} inputMode="decimal" />
        <TextField form={form} name="recurring_percent" label={t('recurringField')} inputMode="decimal" />
        <TextField
          form={form}
          name="recurring_months"
          label={t('monthsField')}
          hint={t('monthsHint')}
          inputMode="numeric"
          optional
        />
        <CheckboxField form={form} name="is_default" label={t('isDefault')} />
        <FormActions submit={t('save')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export default function StaffLevelsScreen(): ReactNode {
  const levels = useData(listLevels)
  const editing = useOpenForm('level')
  const [deleting, setDeleting] = useState<Level>()
  const add = (
    <Button size="small" icon={Plus} onClick={() => editing.open()}>
      {t('addLevel')}
    </Button>
  )
  return (
    <>
      <Card title={t('levels')} action={add} flush>
        <Rows>
          {levels.map((level) => (
            <Row
              key={level.id}
              title={level.name}
              detail={t('levelDetail', { percent: level.one_time_percent, recurring: recurringTerms(level) })}
            >
              {level.is_default && <Badge>{t('default')}</Badge>}
              <ActionMenu
                label={t('actionsFor', { name: level.name })}
                actions={[
                  { title: t('edit'), icon: Pencil, onSelect: () => editing.open(level.id) },
                  !level.is_default && {
                    title: t('delete'),
                    icon: Trash2,
                    onSelect: () => setDeleting(level),
                  },
                ]}
              />
            </Row>
          ))}
        </Rows>
      </Card>
      <RulesCard />
      {editing.value && (
        <LevelDialog level={levels.find(({ id }) => String(id) === editing.value)} onClose={editing.close} />
      )}
      {deleting && (
        <Confirm
          title={t('deleteLevel')}
          description={t('deleteLevelText', { name: deleting.name })}
          confirmLabel={t('deleteLevel')}
          onConfirm={() => change(deleteLevel, { params: { id: deleting.id } })}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </>
  )
}

StaffLevelsScreen.prefetch = () => Promise.all([prefetch(listLevels), prefetch(getRules)])
