import { Pencil, Plus, Trash2, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { change } from '#ui/api/queries.ts'
import { ActionMenu } from '#ui/components/action-menu.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { useMay, useRefusal } from '#ui/session.ts'
import { Table, type Column } from '#ui/table/table.tsx'
import { addBox, removeAlias, removeBox, removeResponder } from '../contract.ts'
import { t } from './messages.ts'

export interface MailPlace {
  id: number
  domain: string
  obstacle: string | null
}

export interface FormProps<Row> extends MailPlace {
  /** Undefined for a new one. */
  row: Row | undefined
  onClose: () => void
}

interface AddressCardProps<Row> {
  place: MailPlace
  kind: keyof typeof removals
  icon: LucideIcon
  rows: Row[]
  column: Column<Row>
  form: (props: FormProps<Row>) => ReactNode
}

const removals = { box: removeBox, alias: removeAlias, responder: removeResponder }

/** The list of one kind of address, with its dialogs. */
export function AddressCard<Row extends { id: number; username: string; email: string }>({
  place,
  kind,
  icon,
  rows,
  column,
  form: AddressForm,
}: AddressCardProps<Row>): ReactNode {
  const [editing, deleting, may] = [useOpenForm(kind), useOpenForm(`delete-${kind}`), useMay()]
  const [edited, deleted] = [editing, deleting].map(({ value }) =>
    rows.find(({ id }) => String(id) === value),
  )
  const actions = (row: Row): ReactNode =>
    may(addBox) && (
      <ActionMenu
        label={t('actionsFor', { kind: t(`${kind}.kind`), name: row.email })}
        actions={[
          { title: t('edit'), icon: Pencil, onSelect: () => editing.open(row.id) },
          may(removeBox) && { title: t('delete'), icon: Trash2, onSelect: () => deleting.open(row.id) },
        ]}
      />
    )
  const columns: Column<Row>[] = [
    { title: t('address'), cell: (row) => <Identity title={row.email} /> },
    column,
    { title: t('actions'), hideTitle: true, cell: actions },
  ]
  const add = (
    <Button
      size="small"
      variant={kind === 'box' ? 'primary' : undefined}
      icon={Plus}
      disabledReason={useRefusal(addBox) ?? place.obstacle ?? undefined}
      onClick={() => editing.open()}
    >
      {t(`${kind}.add`)}
    </Button>
  )
  return (
    <Card title={t(`${kind}.title`)} description={t(`${kind}.text`)} action={add} flush>
      {rows.length === 0 ? (
        <EmptyState icon={icon} title={t(`${kind}.empty`)} text={t(`${kind}.emptyText`)} />
      ) : (
        <Table label={t(`${kind}.title`)} columns={columns} rows={rows} rowKey={(row) => row.id} />
      )}
      {(editing.value === 'new' || edited) && (
        <Dialog
          title={edited ? t('editing', { name: edited.email }) : t(`${kind}.add`)}
          onClose={editing.close}
        >
          <AddressForm {...place} row={edited} onClose={editing.close} />
        </Dialog>
      )}
      {deleted && (
        <Confirm
          title={t('deleting', { name: deleted.email })}
          description={t(`${kind}.deleteText`)}
          confirmLabel={t('delete')}
          typedName={kind === 'box' ? deleted.username : undefined}
          onConfirm={() =>
            change(removals[kind], { params: { id: place.id }, body: { username: deleted.username } })
          }
          onClose={deleting.close}
        />
      )}
    </Card>
  )
}
