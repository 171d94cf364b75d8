import { Inbox, MessageSquareText } from 'lucide-react'
import { staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('help-desk.titles', {
  en: { desk: 'Help desk', ticket: 'Ticket', replies: 'Saved replies' },
})

export const helpDeskWeb: WebFeature = {
  screens: [
    {
      name: 'staff-tickets',
      path: '/staff/tickets',
      group: 'support',
      title: title('desk'),
      access: staffIn('support'),
      icon: Inbox,
      menu: 'main',
      load: () => import('./queue-screen.tsx'),
    },
    {
      name: 'staff-ticket',
      path: '/staff/tickets/{id}',
      title: title('ticket'),
      access: staffIn('support'),
      parent: 'staff-tickets',
      load: () => import('./desk-ticket-screen.tsx'),
    },
    {
      name: 'staff-saved-replies',
      path: '/staff/saved-replies',
      group: 'support',
      title: title('replies'),
      access: staffIn('support'),
      icon: MessageSquareText,
      menu: 'main',
      load: () => import('./saved-replies-screen.tsx'),
    },
  ],
}
