import { Plus, ShieldBan } from 'lucide-react'
import type { ReactNode } from 'react'
import { change } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Button } from '#ui/components/button.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { formatDate } from '#ui/format.ts'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { TextAreaField, TextField } from '#ui/forms/fields.tsx'
import { useForm } from '#ui/forms/form.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { usePlace } from '#ui/screens/portal.ts'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { useRefusal } from '#ui/session.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { addToBlacklist, listBlacklist, removeFromBlacklist, type BlacklistEntry } from '../contract.ts'
import { useEnrolledRefusal } from './enrolment.ts'
import { t } from './messages.ts'

function Unblock({ entry }: { entry: BlacklistEntry }): ReactNode {
  const params = { id: usePlace().id, entryId: entry.id }
  return (
    <ActionButton
      size="small"
      aria-label={t('unblockNamed', { address: entry.address })}
      disabledReason={useRefusal(removeFromBlacklist)}
      action={() => change(removeFromBlacklist, { params })}
    >
      {t('unblock')}
    </ActionButton>
  )
}

const entries = defineList({
  endpoint: listBlacklist,
  label: t('blacklist'),
  rowKey: ({ id }) => id,
  search: { field: 'match[address]', label: t('searchAddresses') },
  columns: [
    {
      title: t('address'),
      cell: ({ address, note }) => (
        <div className="py-1.5 wrap-anywhere">
          <p className="font-mono text-sm">{address}</p>
          <p className="text-xs/4.5 text-muted">{note}</p>
        </div>
      ),
    },
    { title: t('date'), from: 'small', cell: ({ date }) => formatDate(date) },
    { title: t('actions'), hideTitle: true, align: 'right', cell: (entry) => <Unblock entry={entry} /> },
  ],
})

function BlockDialog({ id, onClose }: { id: number; onClose: () => void }): ReactNode {
  const form = useForm(addToBlacklist.body, { address: '', note: '' })
  return (
    <DialogForm
      {...{ form, onClose }}
      title={t('block')}
      description={t('blockText')}
      submit={t('block')}
      onSubmit={(body) => change(addToBlacklist, { params: { id }, body })}
    >
      <TextAreaField
        form={form}
        name="address"
        label={t('addresses')}
        hint={t('addressesHint')}
        placeholder={'203.0.113.7\n198.51.100.10-198.51.100.20\n2001:db8::/48'}
        mono
      />
      <TextField form={form} name="note" label={t('note')} optional />
    </DialogForm>
  )
}

export default function BlacklistScreen({ id }: Place): ReactNode {
  const adding = useOpenForm('block')
  const refusal = useEnrolledRefusal(addToBlacklist, id)
  const add = (
    <Button variant="primary" icon={Plus} disabledReason={refusal} onClick={() => adding.open()}>
      {t('block')}
    </Button>
  )
  return (
    <>
      <DataTable
        list={entries}
        fixed={{ params: { id } }}
        actions={add}
        empty={<EmptyState icon={ShieldBan} title={t('noEntries')} text={t('noEntriesText')} action={add} />}
      />
      {adding.value && <BlockDialog id={id} onClose={adding.close} />}
    </>
  )
}

BlacklistScreen.prefetch = ({ id, search }: Visit) => prefetchList(entries, search, { params: { id } })
