import type { SiteRow } from '#features/sites/server/index.ts'
import { conflict } from '#shared/api/errors.ts'
import type { Task } from '#shared/api/live.ts'

/** `start` gives nothing for a site that has this work under way. */
export async function taskForEach(
  sites: SiteRow[],
  start: (site: SiteRow) => Promise<Task | undefined>,
): Promise<{ task: Task; tasks: Task[] }> {
  const tasks = []
  for (const site of sites) {
    const started = await start(site)
    if (started) tasks.push(started)
  }
  const [task] = tasks
  if (!task) throw conflict('already_running', 'That is running already.')
  return { task, tasks }
}
