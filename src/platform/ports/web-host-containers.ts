import { z } from 'zod'
import { containerServices } from '#shared/container-services.ts'

export const containerStateSchema = z.object({
  id: z.int().min(1),
  service: z.enum(containerServices),
  version: z.string().regex(/^\d+(\.\d+){0,2}$/),
  password: z.string().regex(/^[\w-]{12,128}$/),
})
export type ContainerState = z.infer<typeof containerStateSchema>

export const containerReportSchema = z.object({
  /** What the host can run. A null version stands for any. */
  offers: z.array(z.object({ service: z.enum(containerServices), version: z.string().nullable() })),
  containers: z.array(
    z.object({
      id: z.int(),
      state: z.enum(['starting', 'running', 'stopped']),
      /** A socket's path, where there are no ports. */
      hostname: z.string(),
      ports: z.array(z.int()),
    }),
  ),
})
export type ContainerReport = z.infer<typeof containerReportSchema>

/** `applySite` starts and removes a site's containers, and does not wait for one to start. */
export interface SiteContainers {
  inspectContainers(siteKey: string, signal?: AbortSignal): Promise<ContainerReport>
  /** Resolves once it answers. With `afresh`, one that runs is stopped first. */
  startContainer(siteKey: string, id: number, afresh: boolean, signal?: AbortSignal): Promise<void>
  /** The end of what it has printed. */
  readContainerLog(siteKey: string, id: number, signal?: AbortSignal): Promise<string>
}
