import type { Readable } from 'node:stream'
import { z } from 'zod'
import { siteKeySchema, sqlNameSchema } from './web-host-names.ts'

export const tableReportSchema = z.object({ database: z.string(), name: z.string(), bytes: z.int() })
export type TableReport = z.infer<typeof tableReportSchema>

/** Where one site's backups are kept, and the password that they are encrypted with. */
export const repositorySchema = z.object({ key: siteKeySchema, password: z.string().min(12).max(128) })
export type Repository = z.infer<typeof repositorySchema>

export const snapshotIdSchema = z.string().regex(/^[0-9a-f]{8,64}$/)
export const snapshotSchema = repositorySchema.extend({ id: snapshotIdSchema })
export type Snapshot = z.infer<typeof snapshotSchema>

export const backupReportSchema = z.object({
  id: snapshotIdSchema,
  bytes: z.int(),
  databases: z.array(z.string()),
})
export type BackupReport = z.infer<typeof backupReportSchema>

export const replacementsSchema = z
  .array(
    z.object({
      from: z.string().min(4),
      to: z.string().min(4),
      /** For an address: what the `http` or `https` before it becomes. */
      scheme: z.enum(['http', 'https']).optional(),
    }),
  )
  .max(300)
export type Replacements = z.infer<typeof replacementsSchema>

/** Restoring, cloning, pushing and moving are all this: a snapshot, changed on its way into a site. */
export const restorationSchema = z.object({
  snapshot: snapshotSchema,
  files: z.boolean(),
  /** The site's own settings files, such as `wp-config.php`, stay as they are. */
  keepSettings: z.boolean(),
  databases: z
    .array(
      z.object({
        from: sqlNameSchema,
        to: sqlNameSchema,
        /** Only these are replaced. Without it, the whole database is. */
        tables: z.array(z.string().min(1).max(64)).max(2000).optional(),
      }),
    )
    .max(100),
  /** Each a host name with its port, if any. Replaced after `//`, in databases and settings files. */
  addresses: replacementsSchema,
  /** Database passwords, replaced in settings files. So is the snapshot's site key, by this site's. */
  passwords: replacementsSchema,
  /** Overwrites the personal data that WordPress and WooCommerce keep. */
  scrub: z.boolean(),
})
export type Restoration = z.infer<typeof restorationSchema>

const oldFolderSchema = z.string().startsWith('/').min(4).max(1000)

/** A site that comes from another kind of host. */
export const siteImportSchema = z.object({
  /** Those of the site's that the archive has a dump for. */
  databases: z.array(sqlNameSchema).max(100),
  addresses: replacementsSchema,
  /** Where it lay on its old host. These paths are replaced in its databases and text files. */
  oldHome: oldFolderSchema,
  oldRoot: oldFolderSchema,
})
export type SiteImport = z.infer<typeof siteImportSchema>

/** Files and links that were unpacked, and tables that were loaded. A host that runs no SQL counts no tables. */
export const importReportSchema = z.object({ files: z.int(), tables: z.int().nullable() })
export type ImportReport = z.infer<typeof importReportSchema>

/** A site's databases and backups. An import or a restoration that fails leaves the site as it was. */
export interface SiteData {
  listTables(siteKey: string, signal?: AbortSignal): Promise<TableReport[]>
  /** Gzipped SQL. */
  exportDatabase(siteKey: string, database: string, signal?: AbortSignal): Promise<Readable>
  /** Replaces the database with SQL, plain or gzipped. */
  importDatabase(siteKey: string, database: string, sql: Readable, signal?: AbortSignal): Promise<void>
  /** From a tar archive: `public/` and `databases/NAME.sql` replace the site's, and `home/` is laid over its home. */
  importSite(
    siteKey: string,
    plan: SiteImport,
    archive: Readable,
    signal?: AbortSignal,
  ): Promise<ImportReport>
  /** Saves `public/` and every database of the repository's site. */
  backUp(repository: Repository, signal?: AbortSignal): Promise<BackupReport>
  /** Restores it beside its site and throws the result away. Refuses if that fails. */
  verifyBackup(snapshot: Snapshot, signal?: AbortSignal): Promise<void>
  restoreBackup(siteKey: string, restoration: Restoration, signal?: AbortSignal): Promise<void>
  /** Rewrites a live site's databases and settings files in place, as a restoration's `addresses` are. */
  rewriteAddresses(siteKey: string, addresses: Replacements, signal?: AbortSignal): Promise<void>
  /** A gzipped tar archive of `public/` and `databases/`. */
  downloadBackup(snapshot: Snapshot, signal?: AbortSignal): Promise<Readable>
  /** Removes every snapshot but these. The site itself may be gone. */
  pruneBackups(repository: Repository, kept: string[], signal?: AbortSignal): Promise<void>
}
