import { Bandage, Bug } from 'lucide-react'
import { can, staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { Screen, WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('safe-harbor.titles', {
  en: {
    overview: 'Safe harbor',
    'magento-patches': 'Magento patches',
    'malware-scans': 'Malware scans',
    'threat-protection': 'Threat protection',
    'staging-environments': 'Staging environments',
    rules: 'Malware rules',
  },
})

const access = can('read', 'services')
const staff = { access: staffIn('operations'), menu: 'main', group: 'infrastructure' } as const
const overview = { title: title('overview'), access, load: () => import('./overview-screen.tsx') }
const loadFrame = (): Promise<typeof import('./harbor-frame.tsx')> => import('./harbor-frame.tsx')

function tabs(frame: string, section: string): Screen[] {
  const tab = (name: Parameters<typeof title>[0], load: Screen['load']): Screen => ({
    name: `${frame}-${name}`,
    path: `/${section}/{id}/safe-harbor/${name}`,
    title: title(name),
    access,
    frame,
    load,
  })
  return [
    tab('magento-patches', () => import('./patches-screen.tsx')),
    tab('malware-scans', () => import('./malware-screen.tsx')),
    tab('threat-protection', () => import('./blacklist-screen.tsx')),
    tab('staging-environments', () => import('./staging-screen.tsx')),
  ]
}

export const safeHarborWeb: WebFeature = {
  screens: [
    { ...overview, name: 'plan-safe-harbor', path: '/plans/{id}/safe-harbor', frame: 'plan' },
    ...tabs('plan-safe-harbor', 'plans'),
    {
      ...overview,
      name: 'shared-host-safe-harbor',
      path: '/shared-hosting/{id}/safe-harbor',
      frame: 'shared-host-safe-harbor',
    },
    ...tabs('shared-host-safe-harbor', 'shared-hosting'),
    {
      ...staff,
      name: 'staff-magento-patches',
      path: '/staff/magento-patches',
      title: title('magento-patches'),
      icon: Bandage,
      load: () => import('./catalogue-screen.tsx'),
    },
    {
      ...staff,
      name: 'staff-malware-rules',
      path: '/staff/malware-rules',
      title: title('rules'),
      icon: Bug,
      load: () => import('./rules-screen.tsx'),
    },
  ],
  frames: [
    { name: 'plan-safe-harbor', parent: 'plans', load: loadFrame },
    { name: 'shared-host-safe-harbor', parent: 'shared-hosting', load: loadFrame },
  ],
}
