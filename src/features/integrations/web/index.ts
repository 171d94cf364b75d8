import { siteTabs } from '#features/sites/web/index.ts'
import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('integrations.titles', { en: { tab: 'Integrations' } })

export const integrationsWeb: WebFeature = {
  screens: siteTabs({
    name: 'integrations',
    title: title('tab'),
    access: can('write', 'services'),
    onPlan: true,
    load: () => import('./integrations-screen.tsx'),
  }),
}
