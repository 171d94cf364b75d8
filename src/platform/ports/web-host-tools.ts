import type { Readable } from 'node:stream'
import { z } from 'zod'

export const logSearchSchema = z.object({
  log: z.enum(['access', 'error']),
  /** Found in any letter case. */
  text: z.string().max(200),
  start: z.iso.datetime().optional(),
  end: z.iso.datetime().optional(),
  skip: z.int().min(0),
  limit: z.int().min(1).max(500),
})
export type LogSearch = z.infer<typeof logSearchSchema>

export const logPageSchema = z.object({
  /** Newest first. */
  lines: z.array(z.object({ time: z.iso.datetime().nullable(), text: z.string() })),
  hasMore: z.boolean(),
})
export type LogPage = z.infer<typeof logPageSchema>

export const trafficHourSchema = z.object({
  hour: z.iso.datetime(),
  requests: z.int(),
  bytes: z.int(),
  redirects: z.int(),
  clientErrors: z.int(),
  serverErrors: z.int(),
  phpRequests: z.int(),
  phpMilliseconds: z.int(),
  /** Pages from the cache, and pages that could have been. */
  cacheHits: z.int(),
  cacheMisses: z.int(),
})
export type TrafficHour = z.infer<typeof trafficHourSchema>

export const scaledMinuteSchema = z.object({ minute: z.iso.datetime(), workers: z.int() })
export type ScaledMinute = z.infer<typeof scaledMinuteSchema>

export const commandRunSchema = z.object({
  id: z.int(),
  startedAt: z.iso.datetime(),
  seconds: z.number(),
  /** Null when it was stopped, or on a host that runs no commands. */
  exitCode: z.int().nullable(),
  output: z.string(),
})
export type CommandRun = z.infer<typeof commandRunSchema>

export const fileEntrySchema = z.object({
  name: z.string(),
  type: z.enum(['file', 'folder', 'link']),
  bytes: z.int(),
  modified: z.iso.datetime(),
})
export type FileEntry = z.infer<typeof fileEntrySchema>

/** What a site's owner does on it from day to day. Paths start at the site's home and cannot leave it. */
export interface SiteTools {
  searchLog(siteKey: string, search: LogSearch, signal?: AbortSignal): Promise<LogPage>
  /** The access log summed by hour, from the hour that begins at `since`. */
  readTraffic(siteKey: string, since: string, signal?: AbortSignal): Promise<TrafficHour[]>
  /** The minutes from `since` on in which it had more PHP workers than its own, each with the most. */
  readScaling(siteKey: string, since: string, signal?: AbortSignal): Promise<ScaledMinute[]>
  purgePageCache(siteKey: string, signal?: AbortSignal): Promise<void>
  /** The last run of each scheduled command that has had one. */
  listCommandRuns(siteKey: string, signal?: AbortSignal): Promise<CommandRun[]>
  /** Runs a scheduled command now, unless it is running, and resolves when it has ended. */
  runScheduledCommand(siteKey: string, id: number, signal?: AbortSignal): Promise<CommandRun>
  /** A path on the site that signs its first visitor in to WordPress as an administrator, for a minute. */
  createSignIn(siteKey: string, signal?: AbortSignal): Promise<string>
  /** The front page as a visitor with a laptop sees it, in a JPEG of 640 by 400. */
  photographSite(siteKey: string, signal?: AbortSignal): Promise<Readable>
  listFiles(siteKey: string, folder: string, signal?: AbortSignal): Promise<FileEntry[]>
  readFile(siteKey: string, path: string, signal?: AbortSignal): Promise<Readable>
  /** All or nothing. A file that exists keeps its mode. */
  writeFile(siteKey: string, path: string, content: Readable, signal?: AbortSignal): Promise<void>
  makeFolder(siteKey: string, path: string, signal?: AbortSignal): Promise<void>
  /** Refuses to overwrite. */
  moveFile(siteKey: string, from: string, to: string, signal?: AbortSignal): Promise<void>
  /** A folder goes with all that it holds. A link goes, and not what it leads to. */
  removeFile(siteKey: string, path: string, signal?: AbortSignal): Promise<void>
}
