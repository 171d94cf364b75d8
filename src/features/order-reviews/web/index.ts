import { ShieldAlert } from 'lucide-react'
import { staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('order-reviews.titles', { en: { held: 'Held orders', rules: 'Rules' } })
const access = staffIn('billing')

export const orderReviewsWeb: WebFeature = {
  screens: [
    {
      name: 'staff-order-reviews',
      path: '/staff/order-reviews',
      title: title('held'),
      access,
      icon: ShieldAlert,
      menu: 'main',
      group: 'billing',
      load: () => import('./reviews-screen.tsx'),
    },
    {
      name: 'staff-order-rules',
      path: '/staff/order-reviews/rules',
      title: title('rules'),
      access,
      parent: 'staff-order-reviews',
      load: () => import('./rules-screen.tsx'),
    },
  ],
}
