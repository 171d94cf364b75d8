import { siteTabs } from '#features/sites/web/index.ts'
import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('autoscale.titles', { en: { tab: 'Autoscale' } })

export const autoscaleWeb: WebFeature = {
  screens: siteTabs({
    name: 'autoscale',
    title: title('tab'),
    access: can('write', 'services'),
    load: () => import('./autoscale-screen.tsx'),
  }),
}
