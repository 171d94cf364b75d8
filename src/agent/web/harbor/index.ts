import { join } from 'node:path'
import type { SiteHarbor } from '#platform/ports/web-host-harbor.ts'
import { checkPatch, setPatch } from '../../harbor/patches.ts'
import { QUARANTINE, setQuarantine } from '../../harbor/quarantine.ts'
import type { HostContext, Site } from '../host-context.ts'
import { purgePageCache } from '../page-cache.ts'
import type { PhpPools } from '../php.ts'
import { runAsSite } from '../site-files.ts'
import { siteHome } from './site-home.ts'
import { checkRules, scan } from './yara.ts'

export function siteHarbor(host: HostContext, php: PhpPools, find: (key: string) => Site): SiteHarbor {
  /** Otherwise OPcache and the page cache would go on serving the old code. */
  async function forgetCode(site: Site): Promise<void> {
    await php.restart(site)
    await purgePageCache(host, site)
  }
  return {
    checkPatch: async (key, diff) => checkPatch(siteHome(find(key)), diff),
    async setPatch(key, diff, isApplied) {
      const site = find(key)
      await setPatch(siteHome(site), diff, isApplied)
      await forgetCode(site)
    },
    checkMalwareRules: (rules) => checkRules(host, rules),
    scanForMalware: async (key, ruleSets) => scan(host, find(key), ruleSets),
    async setQuarantine(key, hit, isHeld) {
      const site = find(key)
      await runAsSite(site, ['mkdir', '-p', '-m', '700', join(site.paths.home, QUARANTINE)])
      await setQuarantine(siteHome(site), hit, isHeld)
      await forgetCode(site)
    },
  }
}
