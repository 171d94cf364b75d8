import * as z from 'zod'
import { setSiteAddon } from '#features/site-addons/server/index.ts'
import {
  applyStep,
  changeableSite,
  loadSite,
  reachSite,
  startChange,
  type SiteRow,
} from '#features/sites/server/index.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { Step } from '#platform/tasks/step.ts'
import { defineTask } from '#platform/tasks/task.ts'
import type { Work } from '#platform/work.ts'
import { ApiError } from '#shared/api/errors.ts'
import { containersOf, findContainer } from './read-containers.ts'

const input = z.object({ siteId: z.int(), containerId: z.int() })
type Input = z.infer<typeof input>

/** Has the site's plan pay for as many of a type as have started. */
export async function billContainers(work: Work, site: SiteRow, addonId: number): Promise<number | null> {
  const billed = (await containersOf(work, site.id)).filter(
    (row) => row.is_billed && row.addon_id === addonId,
  )
  return setSiteAddon(work, site, addonId, billed.length)
}

function startStep(title: string, afresh: boolean): Step<Input> {
  return {
    name: 'start',
    title,
    deadlineSeconds: 920,
    async run(context, { siteId, containerId }) {
      const { site, host } = await reachSite(context, siteId)
      await host.startContainer(site.key, containerId, afresh, context.signal)
    },
  }
}

async function withdraw(work: Work, { siteId, containerId }: Input): Promise<void> {
  const site = await loadSite(work, siteId)
  await work.db
    .deleteFrom('site_containers')
    .where('id', '=', containerId)
    .where('is_billed', '=', false)
    .execute()
  if (!site.removed_at) await startChange(work, site, 'Clear away a container that was not added')
}

async function charge(work: Work, { siteId, containerId }: Input): Promise<void> {
  const site = await changeableSite(work, siteId)
  const row = await findContainer(work, { id: siteId, containerId })
  if (row.is_billed) return
  await work.db
    .updateTable('site_containers')
    .set({ is_billed: true })
    .where('id', '=', containerId)
    .execute()
  await billContainers(work, site, row.addon_id)
}

/** The charge comes last, so there is never one to give back. */
export const addContainerTask = defineTask<Input>({
  action: 'containers.add',
  resource: 'services',
  input,
  steps: [
    { ...applyStep, undo: withdraw },
    startStep('Start the container', false),
    {
      name: 'charge',
      title: 'Add it to the plan',
      deadlineSeconds: 60,
      run: ({ transact }, given) =>
        transact((work) => charge(work, given)).catch((error: unknown) => {
          throw error instanceof ApiError && error.status < 500
            ? new Refusal(error.code, error.message)
            : error
        }),
    },
  ],
})

export const restartContainerTask = defineTask<Input>({
  action: 'containers.restart',
  resource: 'services',
  input,
  steps: [applyStep, startStep('Restart the container', true)],
})
