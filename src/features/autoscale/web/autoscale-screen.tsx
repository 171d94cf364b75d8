import { Clock, Coins, Gauge, TrendingUp } from 'lucide-react'
import type { ReactNode } from 'react'
import * as z from 'zod'
import { formatCalendarDate } from '#shared/calendar.ts'
import { optionalLine } from '#shared/fields.ts'
import { formatMoney } from '#shared/money.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { Card } from '#ui/components/card.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Stat, Stats } from '#ui/components/stats.tsx'
import { TimeChart } from '#ui/components/time-chart.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { CheckboxField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import type { Place, Visit } from '#ui/screens/screen.ts'
import * as api from '../contract.ts'
import { AdvancedCard } from './advanced-card.tsx'
import { t } from './messages.ts'

const schema = z.object({
  enabled: z.boolean(),
  spending_cap: optionalLine(20).transform((typed) => typed || null),
})
const minutes = (count: number): string => t('minutes', { count })

function Settings({
  id,
  usage,
  month,
}: {
  id: number
  usage: api.AutoscaleUsage
  month: NonNullable<api.AutoscaleUsage['month']>
}): ReactNode {
  const { currency } = month
  const form = useForm(schema, { enabled: usage.enabled, spending_cap: month.spending_cap ?? '' })
  const terms = t('terms', {
    hours: month.included_minutes / 60,
    fee: formatMoney(month.hourly_fee, currency),
  })
  return (
    <Card title={t('title')} description={t('text', { workers: usage.workers, most: usage.most_workers })}>
      <Form
        form={form}
        onSubmit={(body) =>
          change(api.setAutoscale, { params: { id }, body }).then(({ task }) => toast(task.title))
        }
      >
        <CheckboxField form={form} name="enabled" label={t('enabled')} hint={terms} />
        <TextField
          form={form}
          name="spending_cap"
          label={t('cap', { currency })}
          hint={t('capHint')}
          inputMode="decimal"
          optional
        />
        <FormActions submit={t('save')} variant="secondary" />
      </Form>
    </Card>
  )
}

export default function AutoscaleScreen({ id }: Place): ReactNode {
  const params = { id }
  const usage = useData(api.getAutoscaleUsage, { params })
  const days = useData(api.getAutoscaleMetrics, { params })
  const offer = useData(api.getAdvancedAutoscale, { params })
  const { month } = usage
  if (!month) return <EmptyState icon={Gauge} title={t('notOffered')} text={t('notOfferedText')} />
  return (
    <>
      {usage.is_capped && <Alert tone="warning">{t('capped')}</Alert>}
      <Stats>
        <Stat
          label={t('used')}
          icon={Clock}
          value={minutes(month.minutes)}
          note={t('usedNote', { date: formatCalendarDate(month.start) })}
        />
        <Stat label={t('additional')} icon={TrendingUp} value={String(month.additional_hours)} />
        <Stat
          label={t('cost')}
          icon={Coins}
          value={formatMoney(month.cost, month.currency)}
          note={t('costNote')}
        />
      </Stats>
      <div key={id} className="grid grid-cols-1 gap-6 @2xl:grid-cols-2">
        <Settings id={id} usage={usage} month={month} />
        {offer && <AdvancedCard id={id} offer={offer} isOn={usage.enabled} />}
        {(['minutes', 'workers'] as const).map((figure) => (
          <Card key={figure} title={t(`${figure}Chart`)}>
            <TimeChart
              label={t(`${figure}Chart`)}
              interval="day"
              points={days.map((day) => ({ time: day.time, value: day[figure] }))}
              format={figure === 'minutes' ? minutes : String}
            />
          </Card>
        ))}
      </div>
    </>
  )
}

AutoscaleScreen.prefetch = ({ id }: Visit) =>
  Promise.all([
    prefetch(api.getAutoscaleUsage, { params: { id } }),
    prefetch(api.getAutoscaleMetrics, { params: { id } }),
    prefetch(api.getAdvancedAutoscale, { params: { id } }),
  ])
