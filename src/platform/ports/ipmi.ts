import * as z from 'zod'
import type { AgentAddress } from './web-host.ts'

/** A physical machine's management controller. IPMI 2.0 limits the two lengths. */
export const controllerSchema = z.object({
  host: z.string().regex(/^[a-z\d:][a-z\d.:-]{0,252}$/i),
  port: z.int().min(1).max(65_535),
  username: z.string().regex(/^\w[\w.@-]{0,15}$/),
  password: z.string().regex(/^[ -~]{1,20}$/),
  cipher_suite: z.literal([3, 17]).optional(),
})
export type Controller = z.infer<typeof controllerSchema>

/** `cycle` and `reset` turn on a machine that is off. `soft` asks its system to shut down. */
export const chassisChanges = ['on', 'soft', 'cycle', 'reset'] as const
export type ChassisChange = (typeof chassisChanges)[number]

export interface Ipmi {
  readChassisPower(controller: Controller, signal?: AbortSignal): Promise<'on' | 'off'>
  changeChassisPower(controller: Controller, change: ChassisChange, signal?: AbortSignal): Promise<void>
}

/** The agent that can reach a location's controllers. */
export type IpmiAddress = { driver: 'sandbox' } | ({ driver: 'agent' } & AgentAddress)
