import { z } from 'zod'
import {
  codeReportSchema,
  pageCaptureSchema,
  pagePathSchema,
  softwareReportSchema,
  updateSchema,
  type SiteCare,
} from '#platform/ports/web-host-care.ts'
import { siteKeySchema as key } from '#platform/ports/web-host-names.ts'
import { mostSitesPerProbe } from '#shared/site-care.ts'
import type { Binder } from './protocol.ts'

export function bindSiteCare(bind: Binder): SiteCare {
  return {
    listSoftware: bind({
      name: 'listSoftware',
      args: z.tuple([key]),
      reply: softwareReportSchema,
      deadlineSeconds: 25,
      run: (driver, args) => driver.listSoftware(...args),
    }),
    installUpdate: bind({
      name: 'installUpdate',
      args: z.tuple([key, updateSchema]),
      reply: z.string(),
      deadlineSeconds: 1200,
      changes: ([site]) => site,
      run: (driver, args) => driver.installUpdate(...args),
    }),
    capturePage: bind({
      name: 'capturePage',
      args: z.tuple([key, pagePathSchema]),
      reply: pageCaptureSchema,
      deadlineSeconds: 900,
      changes: ([site]) => site,
      run: (driver, args) => driver.capturePage(...args),
    }),
    checkPhpCode: bind({
      name: 'checkPhpCode',
      args: z.tuple([key, z.string().regex(/^\d\.\d$/)]),
      reply: codeReportSchema,
      deadlineSeconds: 3700,
      run: (driver, args) => driver.checkPhpCode(...args),
    }),
    probeSites: bind({
      name: 'probeSites',
      args: z.tuple([z.array(key).max(mostSitesPerProbe)]),
      reply: z.array(z.int().nullable()),
      deadlineSeconds: 240,
      run: (driver, args) => driver.probeSites(...args),
    }),
  }
}
