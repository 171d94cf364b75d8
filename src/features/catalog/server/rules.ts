import { installerFor } from '#shared/installers.ts'
import type { App } from '../contract.ts'

const hiddenEndings = ['3xlarge', '4xlarge', '5xlarge', 'stellar']

/** A hidden plan is left out of listings, and can still be bought through a direct link. */
export function isHiddenPlan({ label, is_cluster }: { label: string; is_cluster: boolean }): boolean {
  return is_cluster || label.startsWith('dedi') || hiddenEndings.some((ending) => label.endsWith(ending))
}

export function brandSells(
  brand: { plan_markers: string[]; sells_marked_plans: boolean },
  label: string,
): boolean {
  return brand.plan_markers.some((marker) => label.includes(marker)) === brand.sells_marked_plans
}

export function offersAutoInstall(
  brand: { offers_auto_install: boolean },
  location: { type: string },
): boolean {
  return brand.offers_auto_install && location.type !== 'aws'
}

/** What can be done for an app, given the installers that the hosts have. */
export function appSetup(
  app: { type: string; is_wordpress_based: boolean },
  installers: string[],
): App['setup'] {
  const installer = installerFor(app, installers)
  if (!installer) return 'prepared'
  return installer === app.type ? 'installed' : 'wordpress-only'
}
