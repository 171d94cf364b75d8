import { buffer } from 'node:stream/consumers'
import { sql } from 'kysely'
import * as z from 'zod'
import { reachSite } from '#features/sites/server/index.ts'
import { route } from '#platform/http/route.ts'
import { defineJob } from '#platform/jobs/job.ts'
import { publish } from '#platform/live.ts'
import { nullIfRefused } from '#platform/ports/refusal.ts'
import { notFound } from '#shared/api/errors.ts'
import { getStencilScreenshot } from '../contract.ts'

/** A job of its own, because a stencil is of use without its picture. */
export const photographStencil = defineJob({
  name: 'stencils.photograph',
  input: z.object({ siteId: z.int(), backupId: z.int() }),
  attempts: 3,
  deadlineSeconds: 120,
  async run(context, { siteId, backupId }) {
    const { site, host } = await reachSite(context, siteId)
    const jpeg = await host.photographSite(site.key, context.signal).then(buffer, nullIfRefused)
    if (!jpeg) return
    await context.transact(async (work) => {
      await sql`insert into stencil_screenshots (backup_id, client_id, site_id, jpeg)
        select id, client_id, site_id, ${jpeg} from site_backups where id = ${backupId} on conflict do nothing`.execute(
        work.db,
      )
      await publish(work, site.client_id, 'services', { topic: 'changed', feature: 'stencils' })
    })
  },
})

export const screenshotRoute = route(getStencilScreenshot, async ({ work, params }) => {
  const row = await work.db
    .selectFrom('stencil_screenshots')
    .select('jpeg')
    .where((picture) => picture.and({ site_id: params.id, backup_id: params.stencilId }))
    .executeTakeFirst()
  if (!row) throw notFound('screenshot')
  return { name: `stencil-${params.stencilId}.jpg`, open: () => Buffer.from(row.jpeg) }
})
