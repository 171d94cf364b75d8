import { FileJson, SearchX } from 'lucide-react'
import { type ReactNode } from 'react'
import { download } from '#ui/api/download.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Badge, type Tone } from '#ui/components/badge.tsx'
import { Card } from '#ui/components/card.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { Select } from '#ui/components/select.tsx'
import { useSetSearch } from '#ui/screens/navigation.ts'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { SearchBox } from '#ui/table/search-box.tsx'
import { getCall, listCalls, referencePath, type CallSummary } from '../contract.ts'
import { CallDialog } from './call-dialog.tsx'
import { t } from './messages.ts'

const methodTones: Partial<Record<string, Tone>> = { GET: 'info', DELETE: 'danger' }
const areaOf = ({ name }: CallSummary): string => name.slice(0, name.indexOf('.'))

export default function ReferenceScreen({ search: { area = 'sites', q = '', call } }: Place): ReactNode {
  const calls = useData(listCalls)
  const setSearch = useSetSearch()
  const words = q.toLowerCase().split(/\s+/).filter(Boolean)
  const matches = (one: CallSummary): boolean =>
    words.every((word) => `${one.name} ${one.method} ${one.path} ${one.summary}`.toLowerCase().includes(word))
  const shown = calls.filter(words.length > 0 ? matches : (one) => areaOf(one) === area)
  const areas = [...new Set(calls.map(areaOf))].sort().map((value) => ({ value, label: value }))
  return (
    <div className="mx-auto flex w-full max-w-5xl flex-col gap-5">
      <PageHeader
        title={t('title')}
        description={t('intro')}
        actions={
          <ActionButton icon={FileJson} action={() => download('/api/v1/openapi.json', 'openapi.json')}>
            {t('openApi')}
          </ActionButton>
        }
      />
      <div className="flex flex-wrap gap-2">
        <SearchBox label={t('search')} value={q} onChange={(text) => setSearch({ q: text || undefined })} />
        <Select
          aria-label={t('area')}
          options={areas}
          value={area}
          onChange={({ target }) => setSearch({ area: target.value, q: undefined })}
        />
      </div>
      <Card title={t('found', { count: shown.length })} flush>
        {shown.length === 0 && <EmptyState icon={SearchX} title={t('none')} text={t('noneText')} />}
        <Rows>
          {shown.map(({ name, summary, method, path, action }) => (
            <Row
              key={name}
              title={summary}
              detail={<code>{action ? `${path} · ${action}` : path}</code>}
              picture={
                <Badge tone={methodTones[method] ?? 'success'} className="w-16 justify-center">
                  {method}
                </Badge>
              }
              to={`${referencePath}?${new URLSearchParams({ area, q, call: name }).toString()}`}
            />
          ))}
        </Rows>
      </Card>
      {call && <CallDialog name={call} onClose={() => setSearch({ call: undefined })} />}
    </div>
  )
}

ReferenceScreen.prefetch = async ({ search: { call } }: Visit) => {
  await Promise.all([prefetch(listCalls), ...(call ? [prefetch(getCall, { params: { name: call } })] : [])])
}
