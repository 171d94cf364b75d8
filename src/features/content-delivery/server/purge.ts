import * as z from 'zod'
import { cloudflareOfSite } from '#features/cloudflare/server/index.ts'
import { reachSite, startSiteTask, type SiteRow } from '#features/sites/server/index.ts'
import { defineTask } from '#platform/tasks/task.ts'
import type { Work } from '#platform/work.ts'
import type { Task } from '#shared/api/live.ts'
import { cdnOfSite } from './cdn.ts'

const input = z.object({ siteId: z.int(), cdn: z.string().nullable(), cloudflare: z.string().nullable() })
const quick = { deadlineSeconds: 150, attempts: 4 }

/** The site's own cache first, or the others would fill themselves from it again. */
export const purgeTask = defineTask<z.infer<typeof input>>({
  action: 'content-delivery.purge',
  resource: 'services',
  input,
  steps: [
    {
      ...quick,
      name: 'page-cache',
      title: 'Empty the page cache',
      async run(context, { siteId }) {
        const { site, host } = await reachSite(context, siteId)
        await host.purgePageCache(site.key, context.signal)
      },
    },
    {
      ...quick,
      name: 'cdn',
      title: 'Empty the CDN',
      when: ({ cdn }) => cdn !== null,
      run: async ({ platform, signal }, { cdn }) => platform.ports.edge.cdn?.purge(cdn ?? '', signal),
    },
    {
      ...quick,
      name: 'cloudflare',
      title: 'Empty Cloudflare’s cache',
      when: ({ cloudflare }) => cloudflare !== null,
      run: async ({ platform, signal }, { cloudflare }) =>
        platform.ports.edge.cloudflare?.purge(cloudflare ?? '', signal),
    },
  ],
})

export async function startPurge(work: Work, site: SiteRow): Promise<Task> {
  const [cdn, zone] = [await cdnOfSite(work, site.id), await cloudflareOfSite(work, site.id)]
  return startSiteTask(work, purgeTask, site, 'Empty the caches', {
    siteId: site.id,
    cdn: cdn?.is_wanted ? cdn.reference : null,
    cloudflare: zone?.is_wanted && zone.is_active ? zone.reference : null,
  })
}
