import { siteTabs } from '#features/sites/web/index.ts'
import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('content-delivery.titles', { en: { tab: 'Content delivery' } })

export const contentDeliveryWeb: WebFeature = {
  screens: siteTabs({
    name: 'content-delivery',
    title: title('tab'),
    access: can('write', 'services'),
    load: () => import('./content-delivery-screen.tsx'),
  }),
}
