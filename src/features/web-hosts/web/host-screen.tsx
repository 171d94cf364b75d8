import { Globe } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import type { Output } from '#shared/api/endpoint.ts'
import { call } from '#ui/api/call.ts'
import { change, prefetch, queryClient, useData } from '#ui/api/queries.ts'
import { queryKeys } from '#ui/api/query-keys.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Alert } from '#ui/components/alert.tsx'
import { SandboxBadge } from '#ui/components/badge.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Fact, Facts } from '#ui/components/facts.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { UsageBar } from '#ui/components/usage-bar.tsx'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { CheckboxField, TextField } from '#ui/forms/fields.tsx'
import { useForm } from '#ui/forms/form.tsx'
import { useGo } from '#ui/screens/navigation.ts'
import { useOpenForm } from '#ui/screens/open-form.ts'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { prefetchList } from '#ui/table/list.ts'
import * as api from '../contract.ts'
import { HostBadge } from './host-badge.tsx'
import { hostSites } from './host-sites.tsx'
import { t } from './messages.ts'

function EditDialog({ host, onClose }: { host: api.WebHostDetail; onClose: () => void }): ReactNode {
  const { id, name, capacity, temp_domain_suffix, accepts_sites } = host
  const form = useForm(api.updateWebHost.body, { capacity, temp_domain_suffix, accepts_sites })
  return (
    <DialogForm
      {...{ form, onClose }}
      title={t('editHost', { name })}
      submit={t('save')}
      onSubmit={(body) => change(api.updateWebHost, { params: { id }, body })}
    >
      <TextField form={form} name="capacity" label={t('capacity')} inputMode="numeric" />
      <TextField form={form} name="temp_domain_suffix" label={t('suffix')} hint={t('suffixHint')} mono />
      <CheckboxField form={form} name="accepts_sites" label={t('accepts')} />
    </DialogForm>
  )
}

function Drained({ started, waiting, left }: Output<typeof api.drainWebHost>): ReactNode {
  const lines = left.slice(0, 20).map(({ domain, reason }) => `${domain}: ${reason}`)
  return (
    <Alert tone={left.length > 0 ? 'warning' : 'info'} title={t('drained', { count: started })}>
      {[...lines, ...(waiting > 0 ? [t('more', { count: waiting })] : [])].join('\n')}
    </Alert>
  )
}

export default function HostScreen({ id }: Place): ReactNode {
  const params = { id }
  const host = useData(api.getWebHost, { params })
  const { name, location } = host
  const [asked, go] = [useOpenForm('do'), useGo()]
  const [drained, setDrained] = useState<Output<typeof api.drainWebHost>>()
  // A move's progress is streamed to the customer's account, and not to staff.
  useEffect(() => {
    const timer = setInterval(
      () => void queryClient.invalidateQueries({ queryKey: queryKeys.feature('web-hosts') }),
      5000,
    )
    return () => clearInterval(timer)
  }, [])
  const remove = async (): Promise<void> => {
    await call(api.removeWebHost, { params })
    await go('/staff/hosts')
    await queryClient.invalidateQueries()
  }
  const last = host.site_count > 0 ? 'drain' : 'remove'
  return (
    <>
      <PageHeader
        title={name}
        description={location}
        badges={
          <>
            <HostBadge host={host} />
            {host.driver === 'sandbox' && <SandboxBadge />}
          </>
        }
        actions={
          <>
            <ActionButton action={() => change(api.testWebHost, { params }).then(() => toast(t('answers')))}>
              {t('test')}
            </ActionButton>
            <Button onClick={() => asked.open('edit')}>{t('edit')}</Button>
            <Button onClick={() => asked.open(last)}>{t(last)}</Button>
          </>
        }
      />
      {drained && <Drained {...drained} />}
      <Card>
        <UsageBar label={t('sites')} used={host.site_count} limit={host.capacity} />
        <Facts>
          <Fact label={t('ip')}>
            <Copyable label={t('ip')} value={host.ip} />
          </Fact>
          <Fact label={t('suffix')}>
            <Copyable label={t('suffix')} value={host.temp_domain_suffix} />
          </Fact>
          <Fact label={t('php')}>{host.php_versions.join(', ')}</Fact>
          <Fact label={t('apps')}>{host.installers.join(', ') || t('none')}</Fact>
        </Facts>
      </Card>
      <DataTable
        list={hostSites}
        fixed={{ params }}
        empty={<EmptyState icon={Globe} title={t('noSites')} text={t('noSitesText')} />}
      />
      {asked.value === 'edit' && <EditDialog host={host} onClose={asked.close} />}
      {asked.value === 'drain' && (
        <Confirm
          title={t('drainHost', { name })}
          description={t('drainText', { count: api.drainBatch, location })}
          typedName={name}
          confirmLabel={t('drain')}
          onConfirm={() => change(api.drainWebHost, { params }).then(setDrained)}
          onClose={asked.close}
        />
      )}
      {asked.value === 'remove' && (
        <Confirm
          title={t('removeHost', { name })}
          description={t('removeText')}
          typedName={name}
          confirmLabel={t('remove')}
          onConfirm={remove}
          onClose={asked.close}
        />
      )}
    </>
  )
}

HostScreen.prefetch = ({ id, search }: Visit) =>
  Promise.all([
    prefetch(api.getWebHost, { params: { id } }),
    prefetchList(hostSites, search, { params: { id } }),
  ])
