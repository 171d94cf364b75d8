import type { Access } from '#shared/access.ts'
import type { Screen } from '#ui/screens/screen.ts'

interface SiteTab extends Pick<Screen, 'title' | 'load'> {
  /** The end of its path and of its names. */
  name: string
  access: Access
  /** Also a tab of the plan, where the user picks the site. */
  onPlan?: boolean
}

const onSharedHosts: Partial<Record<string, string>> = {
  overview: 'environment',
  analytics: 'performance',
  management: 'settings',
}

/** A tab's names in a safe-harbor staging environment. */
export function safeHarborNames(tab: string): string[] {
  const middle = 'safe-harbor-staging-environment'
  return [`plan-${middle}-${tab}`, `shared-host-${middle}-${onSharedHosts[tab] ?? tab}`]
}

/** One screen for every kind of environment. The frame chooses among its names. */
export function siteTabs({ name, onPlan, ...tab }: SiteTab): Screen[] {
  const ofSite: Screen = {
    ...tab,
    name: `plan-site-${name}`,
    otherNames: [`plan-site-dev-${name}`, ...safeHarborNames(name)],
    path: `/sites/{id}/${name}`,
    frame: 'site',
  }
  const load: Screen['load'] = async () => {
    const [{ withSitePicker }, screen] = await Promise.all([import('./site-picker.tsx'), tab.load()])
    return { default: withSitePicker(screen.default) }
  }
  return onPlan
    ? [ofSite, { ...tab, name: `plan-${name}`, path: `/plans/{id}/${name}`, frame: 'plan', load }]
    : [ofSite]
}

export function isProduction(site: unknown): boolean {
  return site instanceof Object && 'environment_type' in site && site.environment_type === 'production'
}
