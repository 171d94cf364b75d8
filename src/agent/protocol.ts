import { z } from 'zod'
import { Refusal } from '#platform/ports/refusal.ts'
import {
  appInstallationSchema,
  hostDescriptionSchema,
  siteKeySchema,
  siteReportSchema,
  siteStateSchema,
  type WebHost,
} from '#platform/ports/web-host.ts'
import { bindSiteCare } from './care-operations.ts'
import { bindSiteHarbor } from './harbor-operations.ts'
import { bindSiteContainers, bindSiteMail } from './service-operations.ts'
import { bindSiteData, bindSiteTools } from './site-operations.ts'

export interface Operation<Args extends unknown[], Reply, Driver = WebHost> {
  name: keyof Driver & string
  /** The method's arguments, without its abort signal. */
  args: z.ZodType<Args>
  reply: z.ZodType<Reply>
  deadlineSeconds: number
  /** The key of the site that it changes. Changes to one site run one at a time. */
  changes?: (args: Args) => string
  run: (driver: Driver, args: Args) => Promise<Reply>
}

export type Binder<Driver = WebHost> = <Args extends unknown[], Reply>(
  operation: Operation<Args, Reply, Driver>,
) => (...args: unknown[]) => Promise<Reply>

/**
 * The protocol: one entry for each method of the port. `bind` decides what calling one does,
 * so the portal's client, the agent's routes and the sandbox's checks all come from this table.
 */
export function bindOperations(bind: Binder): WebHost {
  return {
    ...bindSiteMail(bind),
    ...bindSiteContainers(bind),
    ...bindSiteData(bind),
    ...bindSiteTools(bind),
    ...bindSiteCare(bind),
    ...bindSiteHarbor(bind),
    describe: bind({
      name: 'describe',
      args: z.tuple([]),
      reply: hostDescriptionSchema,
      deadlineSeconds: 15,
      run: (driver) => driver.describe(),
    }),
    applySite: bind({
      name: 'applySite',
      args: z.tuple([siteStateSchema]),
      reply: z.void(),
      deadlineSeconds: 120,
      changes: ([state]) => state.key,
      run: (driver, args) => driver.applySite(...args),
    }),
    installApp: bind({
      name: 'installApp',
      args: z.tuple([siteKeySchema, appInstallationSchema]),
      reply: z.void(),
      deadlineSeconds: 1800,
      changes: ([key]) => key,
      run: (driver, args) => driver.installApp(...args),
    }),
    setChallenge: bind({
      name: 'setChallenge',
      args: z.tuple([siteKeySchema, z.string().regex(/^[\w-]{1,200}$/), z.string().max(500).nullable()]),
      reply: z.void(),
      deadlineSeconds: 15,
      run: (driver, args) => driver.setChallenge(...args),
    }),
    inspectSite: bind({
      name: 'inspectSite',
      args: z.tuple([siteKeySchema]),
      reply: siteReportSchema,
      deadlineSeconds: 150,
      run: (driver, args) => driver.inspectSite(...args),
    }),
    removeSite: bind({
      name: 'removeSite',
      args: z.tuple([siteKeySchema]),
      reply: z.void(),
      deadlineSeconds: 300,
      changes: ([key]) => key,
      run: (driver, args) => driver.removeSite(...args),
    }),
  }
}

export const MAX_BODY_BYTES = 1024 * 1024
export const MAX_REPLY_BYTES = 16 * 1024 * 1024
export const STREAM_TYPE = 'application/octet-stream'
/** Holds the request's JSON, in base64url, when its body is a stream. */
export const ARGUMENTS_HEADER = 'porthole-arguments'
/** The status of a `Refusal`. */
export const REFUSED = 422

export const requestSchema = z.object({ args: z.array(z.unknown()) })
export const successSchema = z.object({ data: z.unknown().optional() })
export const failureSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) })
export type Failure = z.infer<typeof failureSchema>

export function operationPath(name: string): string {
  return `/v1/${name}`
}

/** Checks a call's arguments, and parts them from the abort signal that may follow them. */
export function readCall<Args extends unknown[]>(
  schema: z.ZodType<Args>,
  given: unknown[],
): { args: Args; signal: AbortSignal | undefined } {
  const last = given.at(-1)
  const signal = last instanceof AbortSignal ? last : undefined
  const parsed = schema.safeParse(signal || last === undefined ? given.slice(0, -1) : given)
  if (parsed.success) return { args: parsed.data, signal }
  const faults = parsed.error.issues
    .slice(0, 3)
    .map(({ path, message }) => `${path.slice(1).join('.') || 'argument'}: ${message}`)
  throw new Refusal('invalid_request', `The host cannot accept this request (${faults.join('; ')}).`)
}
