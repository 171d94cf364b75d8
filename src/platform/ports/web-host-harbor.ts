import { z } from 'zod'
import { mostHits, mostRuleSets, patchStates } from '#shared/safe-harbor.ts'

export const patchReportSchema = z.object({
  state: z.enum(patchStates),
  /** The first files that the patch fits neither forwards nor backwards. */
  conflicts: z.array(z.string()),
})
export type PatchReport = z.infer<typeof patchReportSchema>

/** Each is the text of a YARA file. */
export const ruleSetsSchema = z.array(z.string()).min(1).max(mostRuleSets)

/** From the site's home. Malware may have any name, so line breaks are allowed. */
export const hitPathSchema = z
  .string()
  .max(4096)
  .startsWith('public/')
  .refine((path) => path.split('/').every((name) => !/^\.{0,2}$/.test(name) && !name.includes('\0')))

export const scanReportSchema = z.object({
  scanner: z.string(),
  hits: z.array(z.object({ path: hitPathSchema, rules: z.array(z.string()) })).max(mostHits),
  /** False where it stopped at the limit of hits. */
  isComplete: z.boolean(),
})
export type ScanReport = z.infer<typeof scanReportSchema>

/** Patches and malware. All of it works on `public/`, as the site's user. */
export interface SiteHarbor {
  checkPatch(siteKey: string, diff: string, signal?: AbortSignal): Promise<PatchReport>
  /** Applies or reverts a unified diff. Unless every file fits, it refuses and changes nothing. */
  setPatch(siteKey: string, diff: string, isApplied: boolean, signal?: AbortSignal): Promise<void>
  /** Refuses rules that the scanner cannot compile. */
  checkMalwareRules(rules: string, signal?: AbortSignal): Promise<void>
  scanForMalware(siteKey: string, ruleSets: string[], signal?: AbortSignal): Promise<ScanReport>
  /** Moves a file to where it is neither served nor backed up, or back. It never replaces a file. */
  setQuarantine(
    siteKey: string,
    hit: { id: number; path: string },
    isHeld: boolean,
    signal?: AbortSignal,
  ): Promise<void>
}
