import { siteTabs } from '#features/sites/web/index.ts'
import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('containers.titles', { en: { containers: 'Containers' } })

export const containersWeb: WebFeature = {
  screens: siteTabs({
    name: 'containers',
    title: title('containers'),
    access: can('read', 'services'),
    onPlan: true,
    load: () => import('./containers-screen.tsx'),
  }),
}
