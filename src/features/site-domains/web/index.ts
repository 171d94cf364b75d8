import { siteTabs } from '#features/sites/web/index.ts'
import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('site-domains.titles', { en: { domains: 'Domains' } })

export const siteDomainsWeb: WebFeature = {
  screens: siteTabs({
    name: 'domains',
    title: title('domains'),
    access: can('read', 'services'),
    load: () => import('./domains-screen.tsx'),
  }),
}
