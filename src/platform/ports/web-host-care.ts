import { z } from 'zod'
import { findingSchema, pagePathPattern, softwareKinds } from '#shared/site-care.ts'

const identity = {
  kind: z.enum(softwareKinds),
  /** Its folder, or for a plugin that is one file, that file. `wordpress` for the core. */
  slug: z.string().regex(/^\w[\w.-]{0,99}$/),
}
export const versionSchema = z.string().regex(/^\w[\w.+-]{0,39}$/)

export const installedSchema = z.object({
  ...identity,
  name: z.string().max(200),
  version: z.string().max(40),
})

export const softwareReportSchema = z.object({
  software: z.array(
    installedSchema.extend({
      /** Newest first. Only the core has several: one for each branch. */
      offers: z.array(
        z.object({
          version: versionSchema,
          url: z.string().max(2000),
          /** Why the site cannot take it, such as its PHP version. */
          obstacle: z.string().nullable(),
        }),
      ),
    }),
  ),
  /** Why nothing is known of newer versions. */
  sourceError: z.string().nullable(),
})
export type SoftwareReport = z.infer<typeof softwareReportSchema>
export type Software = SoftwareReport['software'][number]

export const updateSchema = z.object({
  ...identity,
  version: versionSchema,
  url: z.string().max(2000),
  /** Of the archive that was tried on a copy. Any other is refused. */
  sha256: z.string().nullable(),
})
export type Update = z.infer<typeof updateSchema>

export const pagePathSchema = z.string().max(500).regex(pagePathPattern)

export const pageCaptureSchema = z.object({
  /** 0 when the page did not load, and 302 when it led to another site. */
  status: z.int(),
  /** What PHP logged for the visit, without paths that differ between a site and its copy. */
  errors: z.array(z.object({ isFatal: z.boolean(), text: z.string().max(500) })).max(50),
  /** One for each of `pictureWidths`: a PNG, in base64. */
  pictures: z.array(z.object({ width: z.int(), png: z.string() })),
})
export type PageCapture = z.infer<typeof pageCaptureSchema>

export const codeReportSchema = z.object({
  /** What ran, for the customer to read. */
  analyser: z.string(),
  fileCount: z.int(),
  errorCount: z.int(),
  warningCount: z.int(),
  /** Errors first, and `mostFindings` at most. */
  findings: z.array(findingSchema.extend({ file: z.string() })),
})
export type CodeReport = z.infer<typeof codeReportSchema>

/** What keeps a site current and watches over it. */
export interface SiteCare {
  /** Reads WordPress's files, runs none of them, and asks the host's update source what is newer. */
  listSoftware(siteKey: string, signal?: AbortSignal): Promise<SoftwareReport>
  /** Gives the archive's SHA-256. One that is cut off may leave the site half updated, so back up first. */
  installUpdate(siteKey: string, update: Update, signal?: AbortSignal): Promise<string>
  capturePage(siteKey: string, path: string, signal?: AbortSignal): Promise<PageCapture>
  checkPhpCode(siteKey: string, phpVersion: string, signal?: AbortSignal): Promise<CodeReport>
  /** The status of each site's front page, in order: 0 for no answer, null where time ran out before its turn. */
  probeSites(siteKeys: string[], signal?: AbortSignal): Promise<(number | null)[]>
}
