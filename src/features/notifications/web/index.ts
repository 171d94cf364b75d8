import { Mail } from 'lucide-react'
import { staffOnly } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('notifications.titles', { en: { all: 'Mail templates' } })

export const notificationsWeb: WebFeature = {
  screens: [
    {
      name: 'staff-mail-templates',
      path: '/staff/mail-templates',
      title: title('all'),
      access: staffOnly,
      icon: Mail,
      menu: 'main',
      group: 'catalogue',
      load: () => import('./templates-screen.tsx'),
    },
    {
      name: 'staff-mail-template',
      path: '/staff/mail-templates/{id}/{name}',
      title: title('all'),
      access: staffOnly,
      parent: 'staff-mail-templates',
      load: () => import('./template-screen.tsx'),
    },
  ],
}
