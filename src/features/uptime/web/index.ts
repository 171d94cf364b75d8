import { isProduction } from '#features/sites/web/index.ts'
import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('uptime.titles', { en: { uptime: 'Uptime' } })

export const uptimeWeb: WebFeature = {
  screens: [
    {
      name: 'plan-site-uptime',
      path: '/sites/{id}/uptime',
      title: title('uptime'),
      access: can('read', 'services'),
      frame: 'site',
      showsFor: isProduction,
      load: () => import('./uptime-screen.tsx'),
    },
  ],
}
