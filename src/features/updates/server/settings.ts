import { changeableSite, type SiteRow } from '#features/sites/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { conflict } from '#shared/api/errors.ts'
import { settingsSchema, type changeUpdateSettings, type UpdateSettings } from '../contract.ts'

const defaults: UpdateSettings = {
  core: 'off',
  plugins: false,
  themes: false,
  exclusions: [],
  window_start: 2,
  window_hours: 4,
  pages: ['/'],
  threshold: 0.1,
  ignored_regions: [],
}

export function requireWordpress(site: SiteRow): SiteRow {
  if (!site.app.is_wordpress_based) throw conflict('not_wordpress', 'Updates are for WordPress sites.')
  return site
}

export async function readSettings({ db }: Work, siteId: number): Promise<UpdateSettings> {
  const row = await db
    .selectFrom('update_settings')
    .selectAll()
    .where('site_id', '=', siteId)
    .executeTakeFirst()
  return settingsSchema.parse(row ?? defaults)
}

export async function changeSettings(call: Call<typeof changeUpdateSettings>): Promise<UpdateSettings> {
  const { work, params, body, note } = call
  const site = requireWordpress(await changeableSite(work, params.id))
  const settings = settingsSchema.parse({ ...(await readSettings(work, site.id)), ...body })
  const values = {
    ...settings,
    pages: [...new Set(settings.pages)],
    exclusions: [...new Set(settings.exclusions)],
    ignored_regions: JSON.stringify(settings.ignored_regions),
  }
  note({ changed: Object.keys(body).join(', ') })
  await work.db
    .insertInto('update_settings')
    .values({ site_id: site.id, client_id: site.client_id, ...values })
    .onConflict((existing) => existing.column('site_id').doUpdateSet(values))
    .execute()
  return readSettings(work, site.id)
}
