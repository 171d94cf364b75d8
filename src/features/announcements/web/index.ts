import { Megaphone } from 'lucide-react'
import { staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

export { AnnouncementsCard, prefetchAnnouncements } from './announcements-card.tsx'

const title = defineMessages('announcements.titles', { en: { announcements: 'Announcements' } })

export const announcementsWeb: WebFeature = {
  screens: [
    {
      name: 'staff-announcements',
      path: '/staff/announcements',
      group: 'support',
      title: title('announcements'),
      access: staffIn('support', 'operations'),
      icon: Megaphone,
      menu: 'main',
      load: () => import('./announcements-screen.tsx'),
    },
  ],
}
