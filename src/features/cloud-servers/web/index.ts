import { Cloud } from 'lucide-react'
import { loadServiceBilling } from '#features/renewals/web/index.ts'
import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { Screen, WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('cloud-servers.titles', {
  en: {
    servers: 'Cloud servers',
    create: 'Create a server',
    overview: 'Overview',
    network: 'Network',
    console: 'Console',
    snapshots: 'Snapshots',
    resize: 'Resize',
    billing: 'Billing',
    settings: 'Settings',
  },
})
const access = can('read', 'services')
const create = {
  path: '/cloud-servers/new',
  title: title('create'),
  access: can('write', 'orders'),
  icon: Cloud,
} as const

const tab = (name: Parameters<typeof title>[0], load: Screen['load']): Screen => ({
  name: `cloud-server-${name}`,
  path: `/cloud-servers/{id}${name === 'overview' ? '' : `/${name}`}`,
  title: title(name),
  access: name === 'console' ? can('write', 'services') : access,
  frame: 'server',
  load,
})

export const cloudServersWeb: WebFeature = {
  screens: [
    {
      name: 'cloud-servers',
      otherNames: ['cloud-servers-empty'],
      path: '/cloud-servers',
      title: title('servers'),
      access,
      icon: Cloud,
      menu: 'main',
      load: () => import('./servers-screen.tsx'),
    },
    {
      ...create,
      name: 'cloud-server-add',
      parent: 'cloud-servers',
      load: () => import('./create-screen.tsx'),
    },
    tab('overview', () => import('./overview-screen.tsx')),
    tab('network', () => import('./network-screen.tsx')),
    tab('console', () => import('./console-screen.tsx')),
    tab('snapshots', () => import('./snapshots-screen.tsx')),
    tab('resize', () => import('./resize-screen.tsx')),
    tab('billing', loadServiceBilling),
    tab('settings', () => import('./settings-screen.tsx')),
  ],
  frames: [{ name: 'server', parent: 'cloud-servers', load: () => import('./server-frame.tsx') }],
  commands: [create],
}
