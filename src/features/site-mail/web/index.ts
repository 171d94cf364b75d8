import { siteTabs } from '#features/sites/web/index.ts'
import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('site-mail.titles', { en: { email: 'Email' } })

export const siteMailWeb: WebFeature = {
  screens: siteTabs({
    name: 'email',
    title: title('email'),
    access: can('read', 'services'),
    onPlan: true,
    load: () => import('./email-screen.tsx'),
  }),
}
