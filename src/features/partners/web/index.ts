import { Handshake } from 'lucide-react'
import { can, staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('partners.titles', {
  en: {
    partner: 'Partner',
    overview: 'Overview',
    links: 'Links',
    referrals: 'Referrals',
    credits: 'Credits',
    payments: 'Payments',
    friends: 'Refer a friend',
    partners: 'Partners',
    levels: 'Levels and rules',
    payouts: 'Payouts',
  },
})
const own = { access: can('read', 'affiliate'), frame: 'partner' }
const staff = { access: staffIn('billing'), frame: 'staff-partners' }
const inMenu = { icon: Handshake, menu: 'main' } as const

export const partnersWeb: WebFeature = {
  screens: [
    {
      ...own,
      ...inMenu,
      name: 'partner',
      path: '/partner',
      title: title('partner'),
      tabTitle: title('overview'),
      load: () => import('./overview-screen.tsx'),
    },
    {
      ...own,
      name: 'partner-links',
      path: '/partner/links',
      title: title('links'),
      load: () => import('./links-screen.tsx'),
    },
    {
      ...own,
      name: 'partner-referrals',
      path: '/partner/referrals',
      title: title('referrals'),
      load: () => import('./referrals-screen.tsx'),
    },
    {
      ...own,
      name: 'partner-credits',
      path: '/partner/credits',
      title: title('credits'),
      load: () => import('./credits-screen.tsx'),
    },
    {
      ...own,
      name: 'partner-payments',
      path: '/partner/payments',
      title: title('payments'),
      load: () => import('./payments-screen.tsx'),
    },
    {
      name: 'refer-a-friend',
      path: '/settings/refer-a-friend',
      title: title('friends'),
      access: can('read', 'account', 'affiliate'),
      frame: 'settings',
      load: () => import('./friends-screen.tsx'),
    },
    {
      ...staff,
      ...inMenu,
      name: 'staff-partners',
      path: '/staff/partners',
      group: 'customers',
      title: title('partners'),
      load: () => import('./staff-partners-screen.tsx'),
    },
    {
      ...staff,
      name: 'staff-payouts',
      path: '/staff/partners/payouts',
      title: title('payouts'),
      load: () => import('./staff-payouts-screen.tsx'),
    },
    {
      ...staff,
      name: 'staff-partner-levels',
      path: '/staff/partners/levels',
      title: title('levels'),
      load: () => import('./staff-levels-screen.tsx'),
    },
  ],
  frames: [{ name: 'staff-partners', load: () => import('./staff-frame.tsx') }],
}
