import { Tag } from 'lucide-react'
import { staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('discounts.titles', { en: { all: 'Discounts' } })

export const discountsWeb: WebFeature = {
  screens: [
    {
      name: 'staff-discounts',
      path: '/staff/discounts',
      title: title('all'),
      access: staffIn('billing'),
      icon: Tag,
      menu: 'main',
      group: 'catalogue',
      load: () => import('./discounts-screen.tsx'),
    },
  ],
}
