import { Webhook } from 'lucide-react'
import { staffOnly } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('webhooks.titles', { en: { webhooks: 'Webhooks' } })

export const webhooksWeb: WebFeature = {
  screens: [
    {
      name: 'staff-webhooks',
      path: '/staff/webhooks',
      title: title('webhooks'),
      access: staffOnly,
      icon: Webhook,
      menu: 'main',
      group: 'system',
      load: () => import('./webhooks-screen.tsx'),
    },
  ],
}
