import * as z from 'zod'
import { expectedTotalField } from '#features/site-addons/contract.ts'
import { onSite, startedSchema } from '#features/sites/contract.ts'
import { anyone } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { taskSchema } from '#shared/api/live.ts'
import { containerServices } from '#shared/container-services.ts'
import { amountSchema, idField, idParams, proseSchema } from '#shared/fields.ts'

export const mostContainers = 10

/** Its id is its add-on's. */
export const containerTypeSchema = z
  .object({
    id: z.int(),
    name: z.string(),
    description: proseSchema,
    service: z.enum(containerServices),
    version: z.string(),
    version_label: proseSchema,
  })
  .meta({ id: 'ContainerGroupType' })
export type ContainerType = z.infer<typeof containerTypeSchema>

export const containerSchema = z
  .object({
    id: z.int(),
    type: containerTypeSchema,
    version: z.string(),
    /** `unknown` while the host does not answer. */
    state: z.enum(['creating', 'starting', 'running', 'stopped', 'unknown']),
    /** A socket's path, where there are no ports. */
    hostname: z.string().nullable(),
    ports: z.array(z.int()),
    /** Null where no login is asked for. */
    username: z.string().nullable(),
  })
  .meta({ id: 'Container' })
export type Container = z.infer<typeof containerSchema>

export const listContainerAddons = defineEndpoint({
  name: 'containers.offers',
  summary: 'Every type of container, each at the lowest price that a plan has for it',
  method: 'GET',
  path: '/api/v1/addon/container',
  access: anyone,
  output: z.array(
    containerTypeSchema.extend({ currency: z.string(), monthly_fee: amountSchema, annual_fee: amountSchema }),
  ),
})

export const offeredTypeSchema = containerTypeSchema.extend({
  qty: z.int(),
  currency: z.string(),
  term_fee: amountSchema,
  term: z.int(),
})
export type OfferedType = z.infer<typeof offeredTypeSchema>

const path = '/api/v1/site/{id}/container'
const listing = {
  ...onSite('read'),
  method: 'GET',
  summary: "A site's containers",
  output: z.array(containerSchema),
} as const

export const listContainers = defineEndpoint({ ...listing, name: 'containers.list', path })

export const listContainerGroups = defineEndpoint({
  ...listing,
  name: 'containers.groups',
  path: '/cloud-account/{id}/container-group',
})

export const listContainerTypes = defineEndpoint({
  ...onSite('read'),
  name: 'containers.types',
  summary: "The types that the site's plan offers and its host can run. None while the host does not answer.",
  method: 'GET',
  path: '/api/v1/site/{id}/container-type',
  output: z.array(offeredTypeSchema),
})

export const addContainer = defineEndpoint({
  ...onSite('write'),
  name: 'containers.add',
  summary: 'Add a container. Once it has started, the rest of the period is charged.',
  method: 'POST',
  path,
  body: z.object({ type_id: idField(), expected_total: expectedTotalField }),
  output: containerSchema.extend({ task: taskSchema }),
  creates: true,
  spendsMoney: true,
})

const params = idParams.extend({ containerId: idField() })

export const restartContainer = defineEndpoint({
  ...onSite('write'),
  name: 'containers.restart',
  summary: 'Restart a container. A cache comes back empty.',
  method: 'POST',
  path: `${path}/{containerId}/restart`,
  params,
  output: startedSchema,
})

export const removeContainer = defineEndpoint({
  ...onSite('delete'),
  name: 'containers.remove',
  summary: 'Delete a container and its data. The rest of the period is credited.',
  method: 'DELETE',
  path: `${path}/{containerId}`,
  params,
  output: startedSchema,
  spendsMoney: true,
})

export const getContainerLog = defineEndpoint({
  ...onSite('read'),
  name: 'containers.log',
  summary: 'The last 64 KB that a container has printed',
  method: 'GET',
  path: `${path}/{containerId}/log`,
  params,
  output: z.object({ text: z.string() }),
})

export const revealContainerPassword = defineEndpoint({
  ...onSite('write'),
  name: 'containers.reveal-password',
  impersonation: 'refused',
  summary: 'The password of a container that has a login',
  method: 'POST',
  path: `${path}/{containerId}/password`,
  params,
  output: z.object({ password: z.string() }),
})
