import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('updates.titles', { en: { updates: 'Updates', visual: 'Visual comparison' } })

function isWordpress(site: unknown): boolean {
  const app = site instanceof Object && 'app' in site && site.app
  return app instanceof Object && 'is_wordpress_based' in app && app.is_wordpress_based === true
}

const tab = { access: can('read', 'services'), frame: 'site', showsFor: isWordpress }

export const updatesWeb: WebFeature = {
  screens: [
    {
      ...tab,
      name: 'plan-site-updates',
      path: '/sites/{id}/updates',
      title: title('updates'),
      load: () => import('./updates-screen.tsx'),
    },
    {
      ...tab,
      name: 'plan-site-visual-comparison',
      path: '/sites/{id}/visual-comparison',
      title: title('visual'),
      load: () => import('./comparison-screen.tsx'),
    },
  ],
}
