import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { getCompanySettings } from '../contract.ts'
import { companySettings, type Installation } from './company-settings.ts'
import { editRoutes } from './edit-brands.ts'

export { addDefaultBrand } from './add-default-brand.ts'
export { companySettings, type Installation } from './company-settings.ts'
export { brandById, brandForHost, brandUrl, type Brand } from './find-brand.ts'
export { portalOrigin } from './portal-origin.ts'
export { setTracking } from './set-tracking.ts'

export function brands(installation: Installation): ServerFeature {
  return {
    routes: [
      ...editRoutes,
      route(getCompanySettings, ({ work, hostname }) => companySettings(work.db, hostname, installation)),
    ],
  }
}
