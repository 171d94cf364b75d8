import { Refusal } from '#platform/ports/refusal.ts'
import type { SiteCare } from '#platform/ports/web-host-care.ts'
import { messageOf } from '../../system/errors.ts'
import { createQueues } from '../../system/queues.ts'
import type { HostContext, Site } from '../host-context.ts'
import { purgePageCache } from '../page-cache.ts'
import type { PhpPools } from '../php.ts'
import { capturePage } from './capture-page.ts'
import { checkPhpCode } from './check-code.ts'
import { installUpdate, wordpressFolder } from './install-update.ts'
import { probeSites } from './probe.ts'
import { readSoftware } from './read-software.ts'
import { findOffers } from './update-source.ts'

interface Parts {
  host: HostContext
  php: PhpPools
  source: URL | undefined
  find: (key: string) => Site
  all: () => Site[]
}

const NO_SOURCE = 'This host has no update source.'

export function siteCare({ host, php, source, find, all }: Parts): SiteCare {
  // One browser and one analyser at a time, so that a night of updates leaves the host to its visitors.
  const queues = createQueues()
  return {
    async listSoftware(key) {
      const site = find(key)
      const installed = await readSoftware(site, wordpressFolder(site))
      if (!installed.some(({ kind }) => kind === 'core'))
        throw new Refusal('not_wordpress', 'There is no WordPress in this site’s web root.')
      const software = installed.map((each) => ({ ...each, offers: [] }))
      if (!source) return { software, sourceError: NO_SOURCE }
      try {
        return { software: await findOffers(source, installed, site.state.php.version), sourceError: null }
      } catch (error) {
        host.log.warn({ reason: messageOf(error) }, 'The update source failed')
        return { software, sourceError: 'The update source gave no usable answer. Try again later.' }
      }
    },
    async installUpdate(key, update) {
      const site = find(key)
      if (!source) throw new Refusal('no_update_source', NO_SOURCE)
      const sha256 = await installUpdate(host, site, source, update)
      await php.restart(site)
      await purgePageCache(host, site)
      return sha256
    },
    capturePage: (key, path) => queues.run('browser', () => capturePage(host, find(key), path)),
    checkPhpCode: (key, version) => queues.run('analyser', () => checkPhpCode(find(key), version)),
    probeSites(keys) {
      const sites = new Map(all().map((site) => [site.state.key, site]))
      return probeSites(
        host,
        keys.map((key) => sites.get(key)),
      )
    },
  }
}
