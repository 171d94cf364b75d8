import { randomBytes } from 'node:crypto'
import { estimateChange } from '#features/renewals/server/index.ts'
import { planChange } from '#features/site-addons/server/index.ts'
import { changeableSite, startChange, startSiteTask, type SiteRow } from '#features/sites/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import type { ContainerReport } from '#platform/ports/web-host-containers.ts'
import type { Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import type { Task } from '#shared/api/live.ts'
import { readAmount } from '#shared/money.ts'
import {
  mostContainers,
  type addContainer,
  type removeContainer,
  type restartContainer,
} from '../contract.ts'
import { addContainerTask, billContainers, restartContainerTask } from './container-tasks.ts'
import {
  containersOf,
  findContainer,
  offeredTypes,
  presentContainer,
  type ContainerRow,
} from './read-containers.ts'

/** OpenSearch insists on a capital, a small letter, a digit and a mark. */
const newPassword = (): string => `${randomBytes(18).toString('base64url')}-Qz7`

export async function add(
  { work, params, body, note }: Call<typeof addContainer>,
  { offers }: ContainerReport,
): Promise<Output<typeof addContainer>> {
  const site = await changeableSite(work, params.id)
  const type = (await offeredTypes(work, site, offers)).find(({ id }) => id === body.type_id)
  if (!type)
    throw invalid({ type_id: 'This site’s plan does not offer that type, or its server cannot run it' })
  if ((await containersOf(work, site.id)).length >= mostContainers)
    throw conflict('too_many_containers', `A site can have ${mostContainers} containers.`)
  const { total } = await estimateChange(
    work,
    site.service_id,
    await planChange(work, site, type.id, type.qty + 1),
  )
  if (body.expected_total !== undefined && readAmount(body.expected_total) !== readAmount(total))
    throw conflict('price_changed', `The total is now ${total} ${type.currency}. Nothing was changed.`)

  const sealed_password = work.secrets.seal(newPassword())
  const row = await work.db
    .insertInto('site_containers')
    .values({ client_id: site.client_id, site_id: site.id, addon_id: type.id, sealed_password })
    .returningAll()
    .executeTakeFirstOrThrow()
  note({ container_id: row.id, type_id: type.id })
  const input = { siteId: site.id, containerId: row.id }
  const task = await startSiteTask(work, addContainerTask, site, `Add ${type.name}`, input)
  return { ...presentContainer({ ...row, type }), task }
}

async function settled(
  work: Work,
  params: { id: number; containerId: number },
): Promise<{ site: SiteRow; row: ContainerRow }> {
  const site = await changeableSite(work, params.id)
  const row = await findContainer(work, params)
  if (!row.is_billed) throw conflict('container_not_ready', 'This container is still being added.')
  return { site, row }
}

export async function restart({ work, params }: Call<typeof restartContainer>): Promise<{ task: Task }> {
  const { site, row } = await settled(work, params)
  const input = { siteId: site.id, containerId: row.id }
  return { task: await startSiteTask(work, restartContainerTask, site, `Restart ${row.type.name}`, input) }
}

export async function remove({ work, params }: Call<typeof removeContainer>): Promise<{ task: Task }> {
  const { site, row } = await settled(work, params)
  await work.db.deleteFrom('site_containers').where('id', '=', row.id).execute()
  await billContainers(work, site, row.addon_id)
  return { task: await startChange(work, site, `Remove ${row.type.name}`) }
}
