import { Bandage, RefreshCw } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Input } from '#ui/api/call.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Badge, type Tone } from '#ui/components/badge.tsx'
import { Button, ButtonLink } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { usePlace } from '#ui/screens/portal.ts'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { useRefusal } from '#ui/session.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { Table } from '#ui/table/table.tsx'
import {
  applyPatch,
  detectPatches,
  listHistory,
  listPatches,
  revertPatch,
  tryPatch,
  type SitePatch,
} from '../contract.ts'
import { useEnrolledRefusal } from './enrolment.ts'
import { history } from './history.tsx'
import { t } from './messages.ts'
import { SeverityBadge } from './severity-badge.tsx'

const tones: Record<SitePatch['state'], Tone> = {
  applied: 'success',
  missing: 'warning',
  conflict: 'danger',
  not_applicable: 'neutral',
}
const keyOf = (patch: SitePatch): string => `${patch.id}-${patch.site.id}`
const patchHistory = (id: number): Input<typeof listHistory> => ({
  params: { id },
  query: { 'match[type]': 'patch', pageSize: 10 },
})

function ConfirmLive(props: { id: number; patch: SitePatch; onClose: () => void }): ReactNode {
  const [{ id, patch }] = useState(props)
  const action = patch.state === 'applied' ? 'revert' : 'apply'
  const isUntried = action === 'apply' && patch.staging?.state !== 'applied'
  const input = { params: { id, patchId: patch.id }, body: { site_id: patch.site.id } }
  return (
    <Confirm
      title={patch.name}
      description={`${t(`${action}Text`, { site: patch.site.nickname })} ${isUntried ? t('untried') : ''}`}
      confirmLabel={t(action)}
      onConfirm={() => change(action === 'apply' ? applyPatch : revertPatch, input)}
      onClose={props.onClose}
    />
  )
}

function Patch({ patch }: { patch: SitePatch }): ReactNode {
  const { id } = usePlace()
  const asking = useOpenForm('patch')
  const [mayNotApply, mayNotRevert] = [useEnrolledRefusal(applyPatch, id), useRefusal(revertPatch)]
  const { state, staging } = patch
  const params = { id, patchId: patch.id }
  const isTried = staging?.state === 'applied'
  const onStaging = (): Promise<unknown> =>
    isTried
      ? change(revertPatch, { params, body: { site_id: staging.site_id } })
      : change(tryPatch, { params, body: { site_id: patch.site.id } })
  return (
    <div className="flex flex-wrap items-center gap-x-6 gap-y-2 py-2.5">
      <div className="min-w-0 grow basis-64 wrap-anywhere">
        <p className="flex flex-wrap items-center gap-2 font-medium">
          {patch.name}
          <SeverityBadge severity={patch.severity} />
          <Badge tone={tones[state]}>{t(`state.${state}`)}</Badge>
          {staging && <Badge>{`${t('onStaging')}: ${t(`state.${staging.state}`)}`}</Badge>}
        </p>
        <p className="mt-1 text-xs/4.5 text-muted">
          {[patch.site.nickname, patch.description].filter(Boolean).join(' · ')}
        </p>
        {patch.conflicts.length > 0 && (
          <p className="text-xs/4.5 text-danger">{t('conflicts', { files: patch.conflicts.join(', ') })}</p>
        )}
      </div>
      <div className="flex flex-wrap gap-2">
        {staging && (
          <ActionButton size="small" disabledReason={isTried ? mayNotRevert : mayNotApply} action={onStaging}>
            {t(isTried ? 'revertStaging' : 'try')}
          </ActionButton>
        )}
        {!staging && state === 'missing' && (
          <ButtonLink size="small" to={location.pathname.replace('magento-patches', 'staging-environments')}>
            {t('try')}
          </ButtonLink>
        )}
        {state !== 'conflict' && (
          <Button
            size="small"
            disabledReason={state === 'applied' ? mayNotRevert : mayNotApply}
            onClick={() => asking.open(keyOf(patch))}
          >
            {t(state === 'applied' ? 'revert' : 'apply')}
          </Button>
        )}
      </div>
      {asking.value === keyOf(patch) && <ConfirmLive id={id} patch={patch} onClose={asking.close} />}
    </div>
  )
}

const patches = defineList({
  endpoint: listPatches,
  label: t('patches'),
  rowKey: keyOf,
  filters: [
    {
      name: 'state',
      field: 'filter[state]',
      label: t('status'),
      all: t('allStatuses'),
      options: (['missing', 'conflict', 'applied'] as const).map((value) => ({
        value,
        label: t(`state.${value}`),
      })),
    },
  ],
  columns: [{ title: t('patch'), sortBy: 'name', cell: (patch) => <Patch patch={patch} /> }],
})

export default function PatchesScreen({ id }: Place): ReactNode {
  const params = { id }
  const events = useData(listHistory, patchHistory(id)).items
  const refusal = useEnrolledRefusal(detectPatches, id)
  const detect = (
    <ActionButton icon={RefreshCw} disabledReason={refusal} action={() => change(detectPatches, { params })}>
      {t('detect')}
    </ActionButton>
  )
  return (
    <>
      <DataTable
        list={patches}
        fixed={{ params }}
        actions={detect}
        empty={<EmptyState icon={Bandage} title={t('noPatches')} text={t('noPatchesText')} action={detect} />}
      />
      {events.length > 0 && (
        <Card flush>
          <Table
            label={t('patchHistory')}
            rows={events}
            rowKey={history.rowKey}
            columns={history.columns.map((column) => ({ ...column, title: t('patchHistory') }))}
          />
        </Card>
      )}
    </>
  )
}

PatchesScreen.prefetch = ({ id, search }: Visit) =>
  Promise.all([prefetchList(patches, search, { params: { id } }), prefetch(listHistory, patchHistory(id))])
