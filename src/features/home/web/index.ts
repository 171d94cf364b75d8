import { House } from 'lucide-react'
import { anyMember } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import { twoFactorPath } from '#ui/screens/navigation.ts'
import type { WebFeature } from '#ui/screens/screen.ts'
import HomeScreen from './home-screen.tsx'

export { BalanceStats } from './balance-stats.tsx'

const title = defineMessages('home.titles', { en: { home: 'Home' } })

export const homeWeb: WebFeature = {
  screens: [
    {
      name: 'dashboard-home',
      path: '/',
      title: title('home'),
      access: anyMember,
      icon: House,
      menu: 'main',
      redirect(session) {
        if (!session) return '/shop'
        if (session.viewer.needsTwoFactor) return twoFactorPath
        if (session.viewer.clientId !== null) return undefined
        return session.viewer.isStaff ? '/staff' : '/profile/accounts'
      },
      // Part of the first script. Loaded on demand, it would come as some thirty small files.
      load: () => Promise.resolve({ default: HomeScreen }),
    },
  ],
}
