import { Eraser } from 'lucide-react'
import type { ReactNode } from 'react'
import { getCloudflare } from '#features/cloudflare/contract.ts'
import { CloudflareCard } from '#features/cloudflare/web/index.ts'
import { listSiteAddons } from '#features/site-addons/contract.ts'
import { getChart, type Figures } from '#features/site-logs/contract.ts'
import { getSite, type Site } from '#features/sites/contract.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Badge, SandboxBadge } from '#ui/components/badge.tsx'
import { Card } from '#ui/components/card.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { TimeChart } from '#ui/components/time-chart.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { formatPercent } from '#ui/format.ts'
import { CheckboxField, SelectField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import type { Place, Visit } from '#ui/screens/screen.ts'
import * as api from '../contract.ts'
import { t } from './messages.ts'

const week = { days: 7 }
const hitRate = ({ cache_hits, cache_misses }: Figures): number =>
  Math.round((100 * cache_hits) / Math.max(cache_hits + cache_misses, 1))

function PageCache({ site: { id, cache_minutes } }: { site: Site }): ReactNode {
  const params = { id }
  const form = useForm(api.setPageCache.body, { minutes: String(cache_minutes) })
  const options = [...new Set([0, 1, 10, 60, 1440, cache_minutes])].map((count) => ({
    value: String(count),
    label: count === 0 ? t('off') : count === 1440 ? t('day') : t('minutes', { count }),
  }))
  return (
    <Card title={t('cache')} description={t('cacheText')}>
      <Form
        form={form}
        onSubmit={(body) => change(api.setPageCache, { params, body }).then(({ task }) => toast(task.title))}
      >
        <SelectField form={form} name="minutes" label={t('keep')} hint={t('keepHint')} options={options} />
        <div className="flex flex-wrap justify-between gap-3">
          <ActionButton
            icon={Eraser}
            action={() => change(api.purgeCaches, { params }).then(({ task }) => toast(task.title))}
          >
            {t('purge')}
          </ActionButton>
          <FormActions submit={t('save')} variant="secondary" />
        </div>
      </Form>
    </Card>
  )
}

function HitRate({ id }: { id: number }): ReactNode {
  const { interval, points, totals } = useData(getChart, { params: { id }, query: week })
  const count = totals.cache_hits + totals.cache_misses
  const summary = count > 0 ? t('hitRateText', { rate: formatPercent(hitRate(totals)), count }) : t('noPages')
  return (
    <Card title={t('hitRate')} description={summary}>
      <TimeChart
        label={t('hitRate')}
        interval={interval}
        points={points.map((point) => ({ time: point.time, value: hitRate(point) }))}
        format={formatPercent}
        reach={100}
      />
    </Card>
  )
}

function Cdn({ id }: { id: number }): ReactNode {
  const { enabled, shared_ssl_enabled, apac_enabled, hostname, is_offered, is_sandbox } = useData(
    api.getCdn,
    { params: { id } },
  )
  const form = useForm(api.setCdn.body, { enabled, shared_ssl_enabled, apac_enabled })
  if (!is_offered) return null
  return (
    <Card title={t('cdn')} description={t('cdnText')} action={is_sandbox && <SandboxBadge />}>
      {hostname && (
        <div>
          <Copyable label={t('hostname')} value={hostname} />
          <p className="text-sm text-muted">{t('hostnameHint')}</p>
        </div>
      )}
      <Form form={form} onSubmit={(body) => change(api.setCdn, { params: { id }, body })}>
        <CheckboxField form={form} name="enabled" label={t('cdnEnabled')} />
        <CheckboxField form={form} name="shared_ssl_enabled" label={t('sharedSsl')} />
        <CheckboxField form={form} name="apac_enabled" label={t('apac')} />
        <FormActions submit={t('saveCdn')} variant="secondary" />
      </Form>
    </Card>
  )
}

export default function ContentDeliveryScreen({ id }: Place): ReactNode {
  const params = { id }
  const site = useData(getSite, { params })
  return (
    <>
      <div key={id} className="grid grid-cols-1 gap-6 @2xl:grid-cols-2">
        <PageCache site={site} />
        <HitRate id={id} />
        <Card
          title={t('acceleration')}
          action={site.is_accelerated && <Badge tone="success">{t('on')}</Badge>}
        >
          <p className="text-muted">{t('accelerationText')}</p>
          <div>
            <ActionButton
              action={() => change(api.setAcceleration, { params, body: { enabled: !site.is_accelerated } })}
            >
              {t(site.is_accelerated ? 'turnOff' : 'turnOn')}
            </ActionButton>
          </div>
        </Card>
        <Cdn id={id} />
      </div>
      <CloudflareCard siteId={id} />
    </>
  )
}

ContentDeliveryScreen.prefetch = ({ id }: Visit) =>
  Promise.all([
    prefetch(getChart, { params: { id }, query: week }),
    prefetch(api.getCdn, { params: { id } }),
    prefetch(getCloudflare, { params: { id } }),
    prefetch(listSiteAddons, { params: { id } }),
  ])
