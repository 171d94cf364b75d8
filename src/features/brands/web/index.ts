import { Palette } from 'lucide-react'
import { staffOnly } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'
import { companySettingsSchema, type CompanySettings } from '../contract.ts'

export { getBrand, listBrands } from '../staff-contract.ts'

const title = defineMessages('brands.titles', { en: { all: 'Brands' } })

export const brandsWeb: WebFeature = {
  screens: [
    {
      name: 'staff-brands',
      path: '/staff/brands',
      title: title('all'),
      access: staffOnly,
      icon: Palette,
      menu: 'main',
      group: 'catalogue',
      load: () => import('./brands-screen.tsx'),
    },
    {
      name: 'staff-brand',
      path: '/staff/brands/{id}',
      title: title('all'),
      access: staffOnly,
      parent: 'staff-brands',
      load: () => import('./brand-screen.tsx'),
    },
  ],
}

let settings: CompanySettings | undefined

/** The server writes these into the page, so the brand is there at first paint and during maintenance. */
export function companySettings(): CompanySettings {
  settings ??= companySettingsSchema.parse(
    JSON.parse(document.getElementById('company-settings')?.textContent ?? 'null'),
  )
  return settings
}
