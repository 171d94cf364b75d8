import { Download } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { fillPath } from '#shared/api/endpoint.ts'
import { addDays, addMonths } from '#shared/calendar.ts'
import { download } from '#ui/api/download.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Button } from '#ui/components/button.tsx'
import { Select } from '#ui/components/select.tsx'
import { useSetSearch, stringifySearch } from '#ui/screens/navigation.ts'
import type { Search } from '#ui/screens/screen.ts'
import {
  exportReport,
  longestYears,
  type ReportName,
  type ReportQuery,
  type ReportScope,
} from '../contract.ts'
import { t } from './messages.ts'

/** What the URL asks for. If that is not a currency and dates, the report's own defaults. */
export function askedIn(search: Search): { query: ReportQuery } {
  return { query: exportReport.query.safeParse(search).data ?? {} }
}

/** The browser refuses a period that the server would. */
function Period({ from, to }: ReportScope): ReactNode {
  const setSearch = useSetSearch()
  const [period, setPeriod] = useState({ from, to })
  const earliest =
    period.to >= '1995' && period.to.length === 10
      ? addDays(addMonths(period.to, -12 * longestYears), 2)
      : '1990-01-01'
  const field = (name: 'from' | 'to', limits: { min: string; max?: string }): ReactNode => (
    <input
      {...limits}
      type="date"
      required
      aria-label={t(name)}
      className="control w-36"
      value={period[name]}
      onChange={(event) => setPeriod({ ...period, [name]: event.target.value })}
    />
  )
  return (
    <form
      className="flex flex-wrap items-center gap-2"
      onSubmit={(event) => {
        event.preventDefault()
        setSearch(period)
      }}
    >
      {field('from', { min: earliest, max: period.to })}
      <span aria-hidden className="text-muted">
        –
      </span>
      {field('to', { min: '1995-01-01' })}
      <Button type="submit">{t('show')}</Button>
    </form>
  )
}

export function ScopeBar({ name, scope }: { name: ReportName; scope: ReportScope }): ReactNode {
  const setSearch = useSetSearch()
  const { currency, from, to } = scope
  const currencies = [...new Set([...scope.currencies, currency])].map((value) => ({ value, label: value }))
  const file = fillPath(exportReport.path, { name }) + stringifySearch({ currency, from, to })
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Select
        aria-label={t('currency')}
        value={currency}
        options={currencies}
        onChange={(event) => setSearch({ currency: event.target.value })}
      />
      {name !== 'ageing' && <Period key={from + to} {...scope} />}
      <ActionButton icon={Download} className="ml-auto" action={() => download(file, `${name}.csv`)}>
        {t('csv')}
      </ActionButton>
    </div>
  )
}
