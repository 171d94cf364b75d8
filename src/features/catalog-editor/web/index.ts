import { Layers } from 'lucide-react'
import { staffOnly } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

export { LocationField, prefetchLocations } from './location-field.tsx'

const title = defineMessages('catalog-editor.titles', {
  en: { catalog: 'Catalogue', packages: 'Packages', addons: 'Add-ons', apps: 'Apps', locations: 'Locations' },
})
const tab = { access: staffOnly, frame: 'staff-catalog' }

export const catalogEditorWeb: WebFeature = {
  frames: [{ name: 'staff-catalog', load: () => import('./catalog-frame.tsx') }],
  screens: [
    {
      ...tab,
      name: 'staff-packages',
      path: '/staff/packages',
      title: title('catalog'),
      tabTitle: title('packages'),
      icon: Layers,
      menu: 'main',
      group: 'catalogue',
      load: () => import('./packages-screen.tsx'),
    },
    {
      ...tab,
      name: 'staff-addons',
      path: '/staff/packages/addons',
      title: title('addons'),
      load: () => import('./addons-screen.tsx'),
    },
    {
      ...tab,
      name: 'staff-apps',
      path: '/staff/packages/apps',
      title: title('apps'),
      load: () => import('./apps-screen.tsx'),
    },
    {
      ...tab,
      name: 'staff-locations',
      path: '/staff/packages/locations',
      title: title('locations'),
      load: () => import('./locations-screen.tsx'),
    },
    {
      name: 'staff-package',
      path: '/staff/packages/{id}',
      title: title('packages'),
      access: staffOnly,
      parent: 'staff-packages',
      load: () => import('./package-screen.tsx'),
    },
  ],
}
