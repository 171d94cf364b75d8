import { z } from 'zod'
import { installers, webRoots } from '#shared/installers.ts'
import { mostBlockedNetworks } from '#shared/safe-harbor.ts'
import type { SiteCare } from './web-host-care.ts'
import { containerStateSchema, type SiteContainers } from './web-host-containers.ts'
import type { SiteData } from './web-host-data.ts'
import type { SiteHarbor } from './web-host-harbor.ts'
import { mailStateSchema, type SiteMail } from './web-host-mail.ts'
import { siteKeySchema, sitePathSchema, sqlNameSchema } from './web-host-names.ts'
import type { SiteTools } from './web-host-tools.ts'

export { siteKeySchema }

const hostNameSchema = z
  .string()
  .max(253)
  .regex(/^(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$/)

export const MOST_WORKERS = 500

const passwordSchema = z.string().min(12).max(256)

/** Everything a host needs to make a site exist. The host changes whatever differs from it. */
export const siteStateSchema = z.object({
  key: siteKeySchema,
  /** Lower-case punycode. The first is the primary domain. */
  domains: z.array(hostNameSchema).min(1).max(100),
  /** Those of `domains` that send their visitors to the primary. */
  redirects: z.array(hostNameSchema).max(100).optional(),
  tls: z
    .object({
      /** PEM: the site's certificate, then its issuers. */
      chain: z.string().max(200_000),
      key: z.string().max(20_000),
      /** Those of `domains` that it covers. The rest have plain HTTP only. */
      domains: z.array(hostNameSchema).max(100),
      /** Sends their plain HTTP to HTTPS. */
      force: z.boolean(),
    })
    .optional(),
  php: z.object({
    version: z.string().regex(/^\d\.\d$/),
    workers: z.int().min(1).max(MOST_WORKERS),
    /** How far it may grow under load. The host notes each minute in which it has more than `workers`. */
    mostWorkers: z.int().min(1).max(MOST_WORKERS).optional(),
    newRelic: z.object({ key: z.string().regex(/^[A-Za-z0-9]{40}$/), appName: hostNameSchema }).optional(),
  }),
  /** How long a page for an anonymous visitor is kept. Not at all unless given. */
  cacheMinutes: z.int().min(0).max(1440).optional(),
  /** Browsers and CDNs may keep static files for a month. */
  accelerated: z.boolean().optional(),
  webRoot: z.enum(webRoots).optional(),
  databases: z.array(sqlNameSchema).max(100),
  databaseUsers: z
    .array(
      z.object({
        name: sqlNameSchema,
        password: z.string().min(12).max(128),
        databases: z.array(sqlNameSchema).max(100),
        readonly: z.boolean().optional(),
      }),
    )
    .max(100),
  /** Visitors get a notice with status 503, and none of the site's code runs for them. Its data is kept. */
  suspended: z.boolean().optional(),
  /** A staging or development copy: it sends no mail, and asks search engines to keep away. */
  preview: z.boolean().optional(),
  /** What visitors must give first. */
  httpUser: z.object({ username: z.string().regex(/^[\w.@-]{1,64}$/), password: passwordSchema }).optional(),
  /** Visitors from these networks get 403. */
  blocked: z
    .array(z.union([z.cidrv4(), z.cidrv6()]))
    .max(mostBlockedNetworks)
    .optional(),
  mail: mailStateSchema.optional(),
  containers: z.array(containerStateSchema).max(100).optional(),
  /** Shell commands, each on a cron schedule in UTC. */
  commands: z
    .array(
      z.object({
        id: z.int(),
        schedule: z.string().max(1000),
        command: z.string().max(2000),
        enabled: z.boolean(),
      }),
    )
    .max(100)
    .optional(),
  /** For the site's own Unix user. Keys are a type and base64, without options. */
  ssh: z
    .object({
      keys: z.array(z.string().regex(/^(ssh|ecdsa|sk)-[\w@.-]+ [\w+/=]+$/)),
      password: passwordSchema.optional(),
    })
    .optional(),
  ftpUsers: z
    .array(
      z.object({
        name: z.string().regex(/^[a-z][a-z0-9_]{0,63}$/),
        password: passwordSchema,
        folder: sitePathSchema.regex(/^[^:]*$/),
      }),
    )
    .max(100)
    .optional(),
})
export type SiteState = z.infer<typeof siteStateSchema>

export const appInstallationSchema = z.object({
  installer: z.enum(installers),
  /** The address that the app puts in its own links, without a trailing slash. */
  url: z.url({ protocol: /^https?$/ }).max(300),
  title: z.string().min(1).max(200),
  database: z.object({ name: sqlNameSchema, user: sqlNameSchema, password: z.string().max(128) }),
  admin: z.object({
    username: z.string().regex(/^[a-z0-9_-]{1,60}$/),
    email: z.string().max(254),
    password: z.string().min(12).max(128),
  }),
})
export type AppInstallation = z.infer<typeof appInstallationSchema>

/** `obstacle` says why the host does not offer it, such as the package that it lacks. */
const loginServiceSchema = z.object({ port: z.int(), obstacle: z.string().nullable() })

export const hostDescriptionSchema = z.object({
  /** Oldest first. */
  phpVersions: z.array(z.string()),
  /** The PHP versions that have New Relic's extension. */
  newRelicVersions: z.array(z.string()).optional(),
  /** The installers whose source this host has. */
  installers: z.array(z.string()),
  /** Where the host answers plain HTTP for its sites. */
  httpPort: z.int(),
  httpsPort: z.int(),
  ssh: loginServiceSchema,
  ftp: loginServiceSchema,
})
export type HostDescription = z.infer<typeof hostDescriptionSchema>

export const siteReportSchema = z.object({
  /** What the host's own web server answered for the primary domain's front page. */
  httpStatus: z.int(),
  diskBytes: z.int(),
})
export type SiteReport = z.infer<typeof siteReportSchema>

/**
 * A machine that runs sites. Every call can be repeated, also after it was cut off halfway.
 * A call that can never succeed as asked rejects with `Refusal`; any other error is worth another try.
 */
export interface WebHost extends SiteMail, SiteContainers, SiteData, SiteTools, SiteCare, SiteHarbor {
  describe(signal?: AbortSignal): Promise<HostDescription>
  /** Resolves once the site is being served. A site with no files of its own gets a holding page. */
  applySite(state: SiteState, signal?: AbortSignal): Promise<void>
  /** Leaves a finished installation, and whatever its owner has changed since, as it is. */
  installApp(siteKey: string, installation: AppInstallation, signal?: AbortSignal): Promise<void>
  /** Answers an ACME HTTP-01 challenge on all of a site's domains, whatever else stops visitors. Null withdraws it. */
  setChallenge(siteKey: string, token: string, answer: string | null, signal?: AbortSignal): Promise<void>
  inspectSite(siteKey: string, signal?: AbortSignal): Promise<SiteReport>
  /** Removes the site's files, databases, users and configuration, and not its backups. An absent site is no error. */
  removeSite(siteKey: string, signal?: AbortSignal): Promise<void>
}

export interface AgentAddress {
  url: string
  /** SHA-256 of the agent's certificate, as colon-separated upper-case hex. */
  fingerprint: string
  token: string
}

export type WebHostAddress = { driver: 'sandbox' } | ({ driver: 'agent' } & AgentAddress)
