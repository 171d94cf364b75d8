import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useEffect, type ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import * as z from 'zod'
import { invalid } from '#shared/api/errors.ts'
import { domainField } from '#shared/domain-name.ts'
import { change, queryFor } from '#ui/api/queries.ts'
import { CheckboxField, SelectField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useGo } from '#ui/screens/navigation.ts'
import { usePlace } from '#ui/screens/portal.ts'
import { useDebounced } from '#ui/use-debounced.ts'
import { importCpanel, listTargets, type Archive } from '../cpanel-calls.ts'
import { t } from './cpanel-messages.ts'

const blank = {
  archive_id: '',
  find: '',
  site_id: '',
  domain: '',
  replace: false,
  dry_run: true,
  confirm: '',
}

const schema = z.object({
  archive_id: z.string().min(1, t('chooseArchive')),
  find: z.string(),
  site_id: z.string().min(1, t('chooseSite')),
  domain: z
    .string()
    .transform((typed) => typed.trim() || undefined)
    .pipe(domainField.optional()),
  replace: z.boolean(),
  dry_run: z.boolean(),
  confirm: z.string().trim().toLowerCase(),
})

export function CpanelForm({ archives }: { archives: Archive[] }): ReactNode {
  const go = useGo()
  const form = useForm(schema, { ...blank, find: usePlace().search.find ?? '' })
  const [find, siteId, isDryRun] = useWatch({ control: form.control, name: ['find', 'site_id', 'dry_run'] })
  const query = { 'match[text]': useDebounced(find.trim().slice(0, 200)), pageSize: 50 }
  const sites = useQuery({
    ...queryFor(listTargets, { query }),
    placeholderData: keepPreviousData,
    // A site that was just asked for is listed once it is set up.
    refetchInterval: ({ state }) => state.data?.items.length === 0 && 3000,
  }).data?.items
  const site = sites?.find(({ id }) => String(id) === siteId)

  const newest = String(archives[0]?.id ?? '')
  useEffect(() => form.setValue('archive_id', newest), [form, newest])

  async function start({
    archive_id,
    domain,
    replace,
    dry_run,
    confirm,
  }: z.output<typeof schema>): Promise<void> {
    if (!site) throw invalid({ site_id: t('chooseSite') })
    if (!dry_run && confirm !== site.domain) throw invalid({ confirm: t('mismatch') })
    const body = { archive_id: Number(archive_id), site_id: site.id, domain, replace, dry_run }
    await go(`/staff/imports/${(await change(importCpanel, { body })).id}`)
  }

  return (
    <Form form={form} onSubmit={start}>
      <SelectField
        form={form}
        name="archive_id"
        label={t('archive')}
        options={
          newest
            ? archives.map(({ id, name }) => ({ value: String(id), label: name }))
            : [{ value: '', label: t('uploadFirst') }]
        }
      />
      <TextField form={form} name="find" label={t('find')} hint={t('findHint')} autoComplete="off" optional />
      <SelectField
        form={form}
        name="site_id"
        label={t('site')}
        hint={t('siteHint')}
        options={[
          { value: '', label: t(sites?.length === 0 ? 'noSites' : 'chooseSite') },
          ...(sites ?? []).map(({ id, domain, client, moved_from }) => ({
            value: String(id),
            label: [domain, client, moved_from].filter(Boolean).join(' · '),
          })),
        ]}
      />
      <TextField form={form} name="domain" label={t('domain')} hint={t('domainHint')} mono optional />
      <CheckboxField form={form} name="replace" label={t('replace')} hint={t('replaceHint')} />
      <CheckboxField form={form} name="dry_run" label={t('dryRun')} hint={t('dryRunHint')} />
      {!isDryRun && site && (
        <TextField form={form} name="confirm" label={t('confirm', site)} autoComplete="off" mono />
      )}
      <FormActions submit={t(isDryRun ? 'startDryRun' : 'start')} />
    </Form>
  )
}
