import { UserCog } from 'lucide-react'
import { anyone, staffOnly } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('staff-members.titles', { en: { staff: 'Staff', join: 'Join the staff' } })

export const staffMembersWeb: WebFeature = {
  screens: [
    {
      name: 'staff-members',
      path: '/staff/members',
      title: title('staff'),
      access: staffOnly,
      icon: UserCog,
      menu: 'main',
      group: 'system',
      load: () => import('./members-screen.tsx'),
    },
    {
      name: 'join-staff',
      path: '/join-staff',
      title: title('join'),
      access: anyone,
      layout: 'storefront',
      duringMaintenance: true,
      load: () => import('./join-screen.tsx'),
    },
  ],
}
