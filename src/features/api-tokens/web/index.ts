import { Braces } from 'lucide-react'
import { anyMember, anyStaff } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('api-tokens.titles', { en: { tokens: 'API tokens' } })

export const apiTokensWeb: WebFeature = {
  screens: [
    {
      name: 'api-tokens',
      path: '/settings/api-tokens',
      title: title('tokens'),
      access: anyMember,
      icon: Braces,
      frame: 'settings',
      load: () => import('./tokens-screen.tsx'),
    },
    {
      name: 'staff-api-tokens',
      path: '/staff/api-tokens',
      title: title('tokens'),
      access: anyStaff,
      icon: Braces,
      menu: 'main',
      group: 'system',
      load: () => import('./staff-tokens-screen.tsx'),
    },
  ],
}
