import { lstat, mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { noticePage } from '#agent/pages.ts'
import { writeChallenge, type WebPorts } from '#agent/site-addresses.ts'
import { checkInstallation, checkSiteState, siteNotEmpty, unknownSite } from '#agent/site-rules.ts'
import type { SiteStore } from '#agent/site-store.ts'
import { ifPresent } from '#agent/system/errors.ts'
import { frontPageStatus } from '#agent/system/front-page.ts'
import { siteStateSchema, type AppInstallation, type WebHost } from '#platform/ports/web-host.ts'
import { sandboxCare } from './site-care.ts'
import { sandboxData } from './site-data.ts'
import { sandboxHarbor } from './site-harbor.ts'
import { sandboxServices } from './site-services.ts'
import { sandboxTools } from './site-tools.ts'

export const sandboxSiteSchema = z.object({
  state: siteStateSchema,
  /** Set once the app's files are complete, just before they are moved into place. */
  app: z.string().optional(),
})
type SandboxSite = z.infer<typeof sandboxSiteSchema>

export function documentRoot(dataDir: string, key: string): string {
  return join(dataDir, 'sites', key, 'public')
}

export function challengeRoot(dataDir: string, key: string): string {
  return join(dataDir, 'challenges', key)
}

export function createSandboxDriver(
  dataDir: string,
  store: SiteStore<SandboxSite>,
  { httpPort, httpsPort }: WebPorts,
): WebHost {
  const unserved = { port: 0, obstacle: 'The sandbox host keeps logins, and runs no server for them.' }
  const description = {
    ssh: unserved,
    ftp: unserved,
    phpVersions: ['8.1', '8.2', '8.3', '8.4'],
    installers: ['wordpress'],
    httpPort,
    httpsPort,
  }
  const homeOf = (key: string): string => join(dataDir, 'sites', key)
  const find = (key: string): SandboxSite => {
    const site = store.get(key)
    if (!site) throw unknownSite(key)
    return site
  }

  return {
    ...sandboxServices(dataDir, (key) => find(key).state),
    ...sandboxData(dataDir, (key) => find(key).state),
    ...sandboxTools(dataDir, (key) => find(key).state),
    ...sandboxHarbor((key) => homeOf(find(key).state.key)),
    ...sandboxCare({
      rootOf: (key) => documentRoot(dataDir, find(key).state.key),
      has: (key) => store.get(key) !== undefined,
      phpVersions: description.phpVersions,
    }),
    describe: () => Promise.resolve(structuredClone(description)),

    async applySite(state) {
      const sites = store.all().map((site) => site.state)
      checkSiteState(state, sites, description)
      const earlier = store.get(state.key)
      if (!isDeepStrictEqual(earlier?.state, state)) await store.save({ ...earlier, state })
      await mkdir(documentRoot(dataDir, state.key), { recursive: true })
    },

    async installApp(key, installation) {
      const site = find(key)
      const root = documentRoot(dataDir, key)
      const staging = join(homeOf(key), 'installing')
      if (site.app && !(await ifPresent(lstat(staging)))) return
      checkInstallation(installation, site.state, description)
      if ((await ifPresent(readdir(root)))?.length) throw siteNotEmpty()
      await writeStandInPages(staging, installation)
      await store.save({ ...site, app: installation.installer })
      await rm(root, { recursive: true, force: true })
      await rename(staging, root)
    },

    setChallenge: async (key, token, answer) =>
      writeChallenge(challengeRoot(dataDir, find(key).state.key), token, answer),

    async inspectSite(key) {
      const httpStatus = await frontPageStatus(httpPort, find(key).state.domains[0])
      return { httpStatus, diskBytes: await folderBytes(homeOf(key)) }
    },

    async removeSite(key) {
      await rm(homeOf(key), { recursive: true, force: true })
      await rm(join(dataDir, 'logs', key), { recursive: true, force: true })
      await rm(challengeRoot(dataDir, key), { recursive: true, force: true })
      await store.delete(key)
    },
  }
}

async function writeStandInPages(folder: string, { title }: AppInstallation): Promise<void> {
  const page = (first: string): string =>
    noticePage({
      label: 'Sandbox site',
      title,
      paragraphs: [first, 'The sandbox host keeps and serves real files, but runs no PHP and no database.'],
    })
  await mkdir(join(folder, 'wp-admin'), { recursive: true })
  await writeFile(
    join(folder, 'index.html'),
    page('This is a sandbox site. On a real host, your new WordPress site would be here.'),
  )
  await writeFile(
    join(folder, 'wp-admin', 'index.html'),
    page('This is a sandbox site. On a real host, you would sign in to WordPress here.'),
  )
}

async function folderBytes(folder: string): Promise<number> {
  let total = 0
  for (const entry of (await ifPresent(readdir(folder, { withFileTypes: true }))) ?? []) {
    const path = join(folder, entry.name)
    total += entry.isDirectory() ? await folderBytes(path) : ((await ifPresent(lstat(path)))?.size ?? 0)
  }
  return total
}
