import type { ReactNode } from 'react'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { Identity } from '#ui/components/rows.tsx'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { CheckboxField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, useForm } from '#ui/forms/form.tsx'
import { EditableTable } from '#ui/table/editable-table.tsx'
import { addApp, listStaffApps, replaceApp, type StaffApp } from '../contract.ts'
import { t } from './messages.ts'

const blank = { type: '', name: '', description: '', version: '', minimum_php_version: '8.1' }

function AppDialog({ app, onClose }: { app: StaffApp | undefined; onClose: () => void }): ReactNode {
  const form = useForm(addApp.body, app ?? blank)
  return (
    <DialogForm
      {...{ form, onClose }}
      title={app ? t('editNamed', { name: app.name }) : t('addApp')}
      submit={t('save')}
      onSubmit={(body) =>
        app ? change(replaceApp, { params: { id: app.id }, body }) : change(addApp, { body })
      }
    >
      <TextField form={form} name="name" label={t('name')} />
      {!app && <TextField form={form} name="type" label={t('identity')} mono />}
      <TextField form={form} name="description" label={t('about')} optional />
      <FieldRow>
        <TextField form={form} name="version" label={t('version')} optional />
        <TextField form={form} name="minimum_php_version" label={t('php')} />
      </FieldRow>
      <CheckboxField form={form} name="is_wordpress_based" label={t('wordpressBased')} />
    </DialogForm>
  )
}

export default function AppsScreen(): ReactNode {
  return (
    <EditableTable
      title={t('apps')}
      description={t('appsText')}
      addLabel={t('addApp')}
      rows={useData(listStaffApps)}
      nameOf={(app) => app.name}
      editor={(app, onClose) => <AppDialog {...{ app, onClose }} />}
      columns={[
        { title: t('app'), cell: (app) => <Identity title={app.name} detail={app.description} /> },
        { title: t('version'), from: 'small', cell: (app) => app.version },
        { title: t('php'), from: 'medium', cell: (app) => app.minimum_php_version },
      ]}
    />
  )
}

AppsScreen.prefetch = () => prefetch(listStaffApps)
