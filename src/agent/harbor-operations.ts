import { z } from 'zod'
import {
  hitPathSchema,
  patchReportSchema,
  ruleSetsSchema,
  scanReportSchema,
  type SiteHarbor,
} from '#platform/ports/web-host-harbor.ts'
import { siteKeySchema as key } from '#platform/ports/web-host-names.ts'
import type { Binder } from './protocol.ts'

export function bindSiteHarbor(bind: Binder): SiteHarbor {
  return {
    checkPatch: bind({
      name: 'checkPatch',
      args: z.tuple([key, z.string()]),
      reply: patchReportSchema,
      deadlineSeconds: 120,
      run: (driver, args) => driver.checkPatch(...args),
    }),
    setPatch: bind({
      name: 'setPatch',
      args: z.tuple([key, z.string(), z.boolean()]),
      reply: z.void(),
      deadlineSeconds: 600,
      changes: ([site]) => site,
      run: (driver, args) => driver.setPatch(...args),
    }),
    checkMalwareRules: bind({
      name: 'checkMalwareRules',
      args: z.tuple([z.string()]),
      reply: z.void(),
      deadlineSeconds: 25,
      run: (driver, args) => driver.checkMalwareRules(...args),
    }),
    scanForMalware: bind({
      name: 'scanForMalware',
      args: z.tuple([key, ruleSetsSchema]),
      reply: scanReportSchema,
      deadlineSeconds: 3700,
      run: (driver, args) => driver.scanForMalware(...args),
    }),
    setQuarantine: bind({
      name: 'setQuarantine',
      args: z.tuple([key, z.object({ id: z.int().min(1), path: hitPathSchema }), z.boolean()]),
      reply: z.void(),
      deadlineSeconds: 120,
      changes: ([site]) => site,
      run: (driver, args) => driver.setQuarantine(...args),
    }),
  }
}
