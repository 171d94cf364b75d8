import { Readable } from 'node:stream'
import { z } from 'zod'
import {
  backupReportSchema,
  importReportSchema,
  replacementsSchema,
  repositorySchema,
  restorationSchema,
  siteImportSchema,
  snapshotIdSchema,
  snapshotSchema,
  tableReportSchema,
  type SiteData,
} from '#platform/ports/web-host-data.ts'
import {
  siteKeySchema as key,
  sitePathSchema as path,
  sqlNameSchema,
} from '#platform/ports/web-host-names.ts'
import {
  commandRunSchema,
  fileEntrySchema,
  logPageSchema,
  logSearchSchema,
  scaledMinuteSchema,
  trafficHourSchema,
  type SiteTools,
} from '#platform/ports/web-host-tools.ts'
import type { Binder } from './protocol.ts'

/** A stream. As the last argument it is the request's body, and as the reply the response's. */
export const streamSchema = z.instanceof(Readable)

const HOURS = 4 * 3600

export function bindSiteData(bind: Binder): SiteData {
  return {
    listTables: bind({
      name: 'listTables',
      args: z.tuple([key]),
      reply: z.array(tableReportSchema),
      deadlineSeconds: 20,
      run: (driver, args) => driver.listTables(...args),
    }),
    exportDatabase: bind({
      name: 'exportDatabase',
      args: z.tuple([key, sqlNameSchema]),
      reply: streamSchema,
      deadlineSeconds: 60,
      run: (driver, args) => driver.exportDatabase(...args),
    }),
    importDatabase: bind({
      name: 'importDatabase',
      args: z.tuple([key, sqlNameSchema, streamSchema]),
      reply: z.void(),
      deadlineSeconds: HOURS,
      changes: ([site]) => site,
      run: (driver, args) => driver.importDatabase(...args),
    }),
    importSite: bind({
      name: 'importSite',
      args: z.tuple([key, siteImportSchema, streamSchema]),
      reply: importReportSchema,
      deadlineSeconds: HOURS,
      changes: ([site]) => site,
      run: (driver, args) => driver.importSite(...args),
    }),
    backUp: bind({
      name: 'backUp',
      args: z.tuple([repositorySchema]),
      reply: backupReportSchema,
      deadlineSeconds: HOURS,
      changes: ([repository]) => repository.key,
      run: (driver, args) => driver.backUp(...args),
    }),
    verifyBackup: bind({
      name: 'verifyBackup',
      args: z.tuple([snapshotSchema]),
      reply: z.void(),
      deadlineSeconds: HOURS,
      changes: ([snapshot]) => snapshot.key,
      run: (driver, args) => driver.verifyBackup(...args),
    }),
    restoreBackup: bind({
      name: 'restoreBackup',
      args: z.tuple([key, restorationSchema]),
      reply: z.void(),
      deadlineSeconds: HOURS,
      changes: ([site]) => site,
      run: (driver, args) => driver.restoreBackup(...args),
    }),
    rewriteAddresses: bind({
      name: 'rewriteAddresses',
      args: z.tuple([key, replacementsSchema]),
      reply: z.void(),
      deadlineSeconds: HOURS,
      changes: ([site]) => site,
      run: (driver, args) => driver.rewriteAddresses(...args),
    }),
    downloadBackup: bind({
      name: 'downloadBackup',
      args: z.tuple([snapshotSchema]),
      reply: streamSchema,
      deadlineSeconds: 60,
      run: (driver, args) => driver.downloadBackup(...args),
    }),
    pruneBackups: bind({
      name: 'pruneBackups',
      args: z.tuple([repositorySchema, z.array(snapshotIdSchema)]),
      reply: z.void(),
      deadlineSeconds: HOURS,
      changes: ([repository]) => repository.key,
      run: (driver, args) => driver.pruneBackups(...args),
    }),
  }
}

export function bindSiteTools(bind: Binder): SiteTools {
  return {
    searchLog: bind({
      name: 'searchLog',
      args: z.tuple([key, logSearchSchema]),
      reply: logPageSchema,
      deadlineSeconds: 60,
      run: (driver, args) => driver.searchLog(...args),
    }),
    readTraffic: bind({
      name: 'readTraffic',
      args: z.tuple([key, z.iso.datetime()]),
      reply: z.array(trafficHourSchema),
      deadlineSeconds: 120,
      run: (driver, args) => driver.readTraffic(...args),
    }),
    readScaling: bind({
      name: 'readScaling',
      args: z.tuple([key, z.iso.datetime()]),
      reply: z.array(scaledMinuteSchema),
      deadlineSeconds: 30,
      run: (driver, args) => driver.readScaling(...args),
    }),
    purgePageCache: bind({
      name: 'purgePageCache',
      args: z.tuple([key]),
      reply: z.void(),
      deadlineSeconds: 120,
      run: (driver, args) => driver.purgePageCache(...args),
    }),
    listCommandRuns: bind({
      name: 'listCommandRuns',
      args: z.tuple([key]),
      reply: z.array(commandRunSchema),
      deadlineSeconds: 15,
      run: (driver, args) => driver.listCommandRuns(...args),
    }),
    runScheduledCommand: bind({
      name: 'runScheduledCommand',
      args: z.tuple([key, z.int()]),
      reply: commandRunSchema,
      deadlineSeconds: 3660,
      run: (driver, args) => driver.runScheduledCommand(...args),
    }),
    createSignIn: bind({
      name: 'createSignIn',
      args: z.tuple([key]),
      reply: z.string().startsWith('/'),
      deadlineSeconds: 15,
      run: (driver, args) => driver.createSignIn(...args),
    }),
    photographSite: bind({
      name: 'photographSite',
      args: z.tuple([key]),
      reply: streamSchema,
      deadlineSeconds: 90,
      changes: ([site]) => site,
      run: (driver, args) => driver.photographSite(...args),
    }),
    listFiles: bind({
      name: 'listFiles',
      args: z.tuple([key, path]),
      reply: z.array(fileEntrySchema),
      deadlineSeconds: 20,
      run: (driver, args) => driver.listFiles(...args),
    }),
    readFile: bind({
      name: 'readFile',
      args: z.tuple([key, path]),
      reply: streamSchema,
      deadlineSeconds: 20,
      run: (driver, args) => driver.readFile(...args),
    }),
    writeFile: bind({
      name: 'writeFile',
      args: z.tuple([key, path, streamSchema]),
      reply: z.void(),
      deadlineSeconds: 3600,
      run: (driver, args) => driver.writeFile(...args),
    }),
    makeFolder: bind({
      name: 'makeFolder',
      args: z.tuple([key, path]),
      reply: z.void(),
      deadlineSeconds: 20,
      run: (driver, args) => driver.makeFolder(...args),
    }),
    moveFile: bind({
      name: 'moveFile',
      args: z.tuple([key, path, path]),
      reply: z.void(),
      deadlineSeconds: 20,
      run: (driver, args) => driver.moveFile(...args),
    }),
    removeFile: bind({
      name: 'removeFile',
      args: z.tuple([key, path]),
      reply: z.void(),
      deadlineSeconds: 120,
      run: (driver, args) => driver.removeFile(...args),
    }),
  }
}
