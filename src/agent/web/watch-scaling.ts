import { noteScaling } from '../logs/scaling-log.ts'
import { messageOf } from '../system/errors.ts'
import { listProcesses } from '../system/processes.ts'
import type { HostContext, Site } from './host-context.ts'
import type { PhpPools } from './php.ts'

/** Shorter than an idle worker lives, so that none comes and goes unseen. */
const EVERY_MS = 3000

/** PHP-FPM starts and ends the workers. This notes when a site has more than its own. Answers with its end. */
export function watchScaling(host: HostContext, php: PhpPools, sites: () => Site[]): () => void {
  let minute = ''
  const noted = new Map<string, number>()

  function look(): void {
    const scaling = sites().filter(({ state }) => (state.php.mostWorkers ?? 0) > state.php.workers)
    if (scaling.length === 0) return
    const now = `${new Date().toISOString().slice(0, 16)}:00.000Z`
    if (now !== minute) noted.clear()
    minute = now
    const children = new Map<number | undefined, number>()
    for (const { parent } of listProcesses()) children.set(parent, (children.get(parent) ?? 0) + 1)
    for (const { state, paths } of scaling) {
      const workers = children.get(php.masterOf(state.key)) ?? 0
      if (workers <= (noted.get(state.key) ?? state.php.workers)) continue
      noted.set(state.key, workers)
      noteScaling(paths.logs, { minute, workers }).catch((error: unknown) =>
        host.log.warn({ site: state.key, reason: messageOf(error) }, 'Extra workers could not be noted'),
      )
    }
  }
  const timer = setInterval(look, EVERY_MS)
  return () => clearInterval(timer)
}
