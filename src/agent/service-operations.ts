import { z } from 'zod'
import { containerReportSchema, type SiteContainers } from '#platform/ports/web-host-containers.ts'
import { boxUseSchema, mailServiceSchema, type SiteMail } from '#platform/ports/web-host-mail.ts'
import { siteKeySchema as key } from '#platform/ports/web-host-names.ts'
import type { Binder } from './protocol.ts'
import { streamSchema } from './site-operations.ts'

export function bindSiteMail(bind: Binder): SiteMail {
  return {
    describeMail: bind({
      name: 'describeMail',
      args: z.tuple([]),
      reply: mailServiceSchema,
      deadlineSeconds: 15,
      run: (driver) => driver.describeMail(),
    }),
    confirmMail: bind({
      name: 'confirmMail',
      args: z.tuple([key]),
      reply: z.void(),
      deadlineSeconds: 120,
      run: (driver, args) => driver.confirmMail(...args),
    }),
    measureBoxes: bind({
      name: 'measureBoxes',
      args: z.tuple([key]),
      reply: z.array(boxUseSchema),
      deadlineSeconds: 20,
      run: (driver, args) => driver.measureBoxes(...args),
    }),
    listMessages: bind({
      name: 'listMessages',
      args: z.tuple([key, z.int().min(1)]),
      reply: streamSchema,
      deadlineSeconds: 120,
      run: (driver, args) => driver.listMessages(...args),
    }),
    importMail: bind({
      name: 'importMail',
      args: z.tuple([key, streamSchema]),
      reply: z.void(),
      deadlineSeconds: 4 * 3600,
      changes: ([site]) => site,
      run: (driver, args) => driver.importMail(...args),
    }),
  }
}

export function bindSiteContainers(bind: Binder): SiteContainers {
  return {
    inspectContainers: bind({
      name: 'inspectContainers',
      args: z.tuple([key]),
      reply: containerReportSchema,
      deadlineSeconds: 15,
      run: (driver, args) => driver.inspectContainers(...args),
    }),
    startContainer: bind({
      name: 'startContainer',
      args: z.tuple([key, z.int(), z.boolean()]),
      reply: z.void(),
      deadlineSeconds: 900,
      changes: ([site]) => site,
      run: (driver, args) => driver.startContainer(...args),
    }),
    readContainerLog: bind({
      name: 'readContainerLog',
      args: z.tuple([key, z.int()]),
      reply: z.string(),
      deadlineSeconds: 15,
      run: (driver, args) => driver.readContainerLog(...args),
    }),
  }
}
