import { Readable } from 'node:stream'
import * as z from 'zod'
import { reachSite, siteLane } from '#features/sites/server/index.ts'
import { defineJob, type JobContext } from '#platform/jobs/job.ts'
import { nullIfRefused } from '#platform/ports/refusal.ts'
import type { WebHost } from '#platform/ports/web-host.ts'
import type { Work } from '#platform/work.ts'
import type { UpdateSettings } from '../contract.ts'
import { readSettings } from './settings.ts'

/** A site that was moved away, or whose schedule has stopped, must not be left without any updates. */
const claimSeconds = 3 * 86_400

interface Place {
  host: WebHost
  key: string
  webRoot: string
}

export function contentPath(webRoot: string, name: string): string {
  return ['public', webRoot, 'wp-content', name].filter(Boolean).join('/')
}

/** A must-use plugin, which WordPress loads unasked. Null removes it. */
async function setPlugin(
  { signal }: JobContext,
  { host, key, webRoot }: Place,
  name: string,
  code: string | null,
): Promise<void> {
  const folder = contentPath(webRoot, 'mu-plugins')
  if (code === null) return host.removeFile(key, `${folder}/${name}`, signal)
  await host.makeFolder(key, folder, signal).catch(nullIfRefused)
  await host.writeFile(key, `${folder}/${name}`, Readable.from([Buffer.from(code)]), signal)
}

/** The copy's password stops WordPress's usual call to itself, but not ALTERNATE_WP_CRON. */
export async function stopCron(context: JobContext, copy: Place): Promise<void> {
  const code = `<?php add_filter( 'pre_get_ready_cron_jobs', '__return_empty_array', PHP_INT_MAX );\n`
  await setPlugin(context, copy, 'update-copy.php', code).catch(nullIfRefused)
}

/** What comes from its maker's own server is left to WordPress, since no run would update it. */
function claimPlugin({ core, plugins, themes }: UpdateSettings, now: Date): string | null {
  const filters = [
    core !== 'off' && `add_filter( 'auto_update_core', '__return_false', PHP_INT_MAX );`,
    plugins && `add_filter( 'auto_update_plugin', $unless_listed, PHP_INT_MAX, 2 );`,
    themes && `add_filter( 'auto_update_theme', $unless_listed, PHP_INT_MAX, 2 );`,
  ].filter(Boolean)
  if (filters.length === 0) return null
  return `<?php
/**
 * Plugin Name: Safe updates
 * Description: Leaves automatic updates to your hosting's Updates tab, which tries them on a copy first.
 */
if ( time() < ${Math.floor(now.getTime() / 1000) + claimSeconds} ) {
	$unless_listed = function ( $update, $item ) {
		$host = parse_url( (string) ( $item->package ?? '' ), PHP_URL_HOST );
		return in_array( $host, array( 'downloads.wordpress.org', 'downloads.w.org' ), true ) ? false : $update;
	};
	${filters.join('\n\t')}
	unset( $unless_listed );
}
`
}

/** Keeps WordPress's own updater from installing, unchecked, what the schedule looks after. */
export const claimJob = defineJob({
  name: 'updates.claim',
  input: z.object({ siteId: z.int() }),
  async run(context, { siteId }) {
    try {
      const { site, host } = await reachSite(context, siteId)
      if (site.removed_at) return
      const code = await context.transact(async (work) =>
        claimPlugin(await readSettings(work, siteId), work.now),
      )
      await setPlugin(context, { host, key: site.key, webRoot: site.web_root }, 'safe-updates.php', code)
    } catch (error) {
      // It waits in the site's lane, so a host that is down must not keep it there. The next look is the retry.
      context.platform.log.warn({ err: error, siteId }, 'Could not set WordPress’s own updater')
    }
  },
})

export function claimUpdates(work: Work, siteId: number): Promise<void> {
  return claimJob.enqueue(work, { siteId }, { lane: siteLane(siteId) })
}
