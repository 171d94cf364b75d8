import { Globe, Network, Server } from 'lucide-react'
import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'
import { safeHarborNames, siteTabs } from './site-tabs.ts'

export { isProduction, siteTabs } from './site-tabs.ts'
export { SiteWork } from './site-work.tsx'
export { startDownload } from './start-download.ts'

const title = defineMessages('sites.titles', {
  en: {
    sites: 'Sites',
    overview: 'Overview',
    credentials: 'Credentials',
    management: 'Management',
    shared: 'Shared hosting',
    reseller: 'Reseller hosting',
  },
})

export const sitesWeb: WebFeature = {
  screens: [
    {
      name: 'all-sites',
      path: '/sites',
      title: title('sites'),
      access: can('read', 'services'),
      icon: Globe,
      menu: 'main',
      load: () => import('./sites-screen.tsx'),
    },
    {
      name: 'shared-hosting',
      path: '/shared-hosting',
      title: title('shared'),
      access: can('read', 'services'),
      icon: Server,
      menu: 'main',
      load: async () => ({ default: (await import('./hosting-list.tsx')).hostingList('shared') }),
    },
    {
      name: 'reseller-hosting',
      path: '/reseller-hosting',
      title: title('reseller'),
      access: can('read', 'services'),
      icon: Network,
      menu: 'main',
      load: async () => ({ default: (await import('./hosting-list.tsx')).hostingList('shared-reseller') }),
    },
    {
      name: 'shared-host-overview',
      path: '/shared-hosting/{id}',
      title: title('overview'),
      access: can('read', 'services'),
      parent: 'shared-hosting',
      load: () => import('./shared-host-screen.tsx'),
    },
    {
      name: 'reseller-host-overview',
      path: '/reseller-hosting/{id}',
      title: title('overview'),
      access: can('read', 'services'),
      parent: 'reseller-hosting',
      load: () => import('./shared-host-screen.tsx'),
    },
    {
      name: 'plan-sites',
      path: '/plans/{id}',
      title: title('sites'),
      access: can('read', 'services'),
      frame: 'plan',
      load: () => import('./plan-sites-screen.tsx'),
    },
    {
      name: 'plan-site-overview',
      otherNames: ['plan-site-dev', ...safeHarborNames('overview')],
      path: '/sites/{id}',
      title: title('overview'),
      access: can('read', 'services'),
      frame: 'site',
      load: () => import('./overview-screen.tsx'),
    },
    ...siteTabs({
      name: 'credentials',
      title: title('credentials'),
      access: can('write', 'services'),
      onPlan: true,
      load: () => import('./credentials-screen.tsx'),
    }),
    ...siteTabs({
      name: 'management',
      title: title('management'),
      onPlan: true,
      access: can('write', 'services'),
      load: () => import('./management-screen.tsx'),
    }),
  ],
  frames: [{ name: 'site', parent: 'all-sites', load: () => import('./site-frame.tsx') }],
}
