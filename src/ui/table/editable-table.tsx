import { Pencil, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button, IconButton } from '../components/button.tsx'
import { Card } from '../components/card.tsx'
import { t } from '../messages.ts'
import { useOpenForm } from '../screens/open-form.ts'
import { Table, type Column } from './table.tsx'

interface EditableTableProps<Row> {
  title: string
  description: string
  addLabel: string
  rows: readonly Row[]
  columns: readonly Column<Row>[]
  nameOf: (row: Row) => string
  empty?: ReactNode
  /** A dialog, which gets no row when one is being added. */
  editor: (row: Row | undefined, onClose: () => void) => ReactNode
}

/** A card of rows that are at hand. Each is added or edited in a dialog, at `?edit=new` or `?edit=ID`. */
export function EditableTable<Row extends { id: number }>(props: EditableTableProps<Row>): ReactNode {
  const { title, description, addLabel, rows, columns, nameOf, empty, editor } = props
  const editing = useOpenForm('edit')
  const edited = rows.find(({ id }) => String(id) === editing.value)
  const edit: Column<Row> = {
    title: t('table.actions'),
    hideTitle: true,
    cell: (row) => (
      <IconButton
        icon={Pencil}
        label={t('table.edit', { name: nameOf(row) })}
        onClick={() => editing.open(row.id)}
      />
    ),
  }
  const add = (
    <Button size="small" variant="primary" icon={Plus} onClick={() => editing.open()}>
      {addLabel}
    </Button>
  )
  return (
    <Card title={title} description={description} action={add} flush>
      {rows.length === 0 ? (
        empty
      ) : (
        <Table label={title} rows={rows} rowKey={({ id }) => id} columns={[...columns, edit]} />
      )}
      {(edited ?? editing.value === 'new') && editor(edited, editing.close)}
    </Card>
  )
}
