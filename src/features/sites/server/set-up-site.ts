import { shareSecret } from '#features/datashares/server/index.ts'
import type { AppInstallation } from '#platform/ports/web-host.ts'
import type { Step } from '#platform/tasks/step.ts'
import type { Work } from '#platform/work.ts'
import { measureSite } from './measure-sites.ts'
import { firstDatabaseName } from './names.ts'
import { loadSite, presentSite, type SiteRow } from './read-sites.ts'
import { abandonSite } from './remove-site.ts'
import { desiredState, reachSite, updateSite } from './site-state.ts'

export interface SiteSetup {
  siteId: number
  installsApp: boolean
}

const adminPasswordLimits = { views: 5, days: 30 }

/** Not "admin", which is the name that password guessers try. */
function adminName(site: SiteRow): string {
  return `admin_${site.key.slice(-5)}`
}

async function firstDatabase(work: Work, site: SiteRow): Promise<AppInstallation['database']> {
  const name = firstDatabaseName(site.key)
  const user = (await desiredState(work, site)).databaseUsers.find((candidate) => candidate.name === name)
  if (!user) throw new Error(`Site ${site.id} has no first database user`)
  return { name, user: name, password: user.password }
}

export const createSiteStep: Step<{ siteId: number }> = {
  name: 'create-site',
  title: 'Create the site and its database',
  deadlineSeconds: 120,
  async run(context, { siteId }) {
    const { site, host } = await reachSite(context, siteId)
    const state = await context.transact(async (work) => {
      await updateSite(work, siteId, { state: 'creating' })
      return desiredState(work, site)
    })
    await host.applySite(state, context.signal)
  },
  undo: (work, { siteId }) => abandonSite(work, siteId),
}

/** The steps that take a site from its row to being served. `handOverSite` follows them. */
export const setUpSiteSteps: Step<SiteSetup>[] = [
  createSiteStep,
  {
    name: 'install-app',
    title: 'Install the app',
    deadlineSeconds: 1800,
    when: ({ installsApp }) => installsApp,
    async run(context, { siteId }) {
      const { site, host } = await reachSite(context, siteId)
      if (!site.installer || !site.sealed_admin_password)
        throw new Error(`Site ${siteId} has nothing to install`)
      const password = context.platform.secrets.open(site.sealed_admin_password)
      const installation = {
        installer: site.installer,
        url: presentSite(site).url,
        title: site.nickname,
        database: await context.transact((work) => firstDatabase(work, site)),
        admin: { username: adminName(site), email: site.admin_email, password },
      }
      await host.installApp(site.key, installation, context.signal)
    },
  },
  {
    name: 'check-site',
    title: 'Check that the site answers',
    deadlineSeconds: 60,
    async run(context, { siteId }) {
      const { httpStatus } = await measureSite(context, siteId)
      if (httpStatus < 200 || httpStatus >= 400)
        throw new Error(`The new site answers with status ${httpStatus}`)
    },
  },
]

/** Marks a site that was set up as ready, and shares its passwords with the account. */
export async function handOverSite(work: Work, siteId: number): Promise<void> {
  const site = await loadSite(work, siteId)
  const holder = { clientId: site.client_id, siteId }
  const { name, user, password } = await firstDatabase(work, site)
  await shareSecret(work, {
    ...holder,
    type: 'database',
    details: { database: name, username: user },
    secret: password,
  })
  if (site.sealed_admin_password) {
    await shareSecret(work, {
      ...holder,
      ...adminPasswordLimits,
      type: 'app-admin',
      details: { username: adminName(site) },
      secret: work.secrets.open(site.sealed_admin_password),
    })
  }
  await updateSite(work, siteId, { state: 'stable', deploy_date: work.now, sealed_admin_password: null })
}
