import { anyone } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('api-reference.titles', { en: { reference: 'API reference' } })

export const apiReferenceWeb: WebFeature = {
  screens: [
    {
      name: 'api-reference',
      path: '/api-reference',
      title: title('reference'),
      access: anyone,
      load: () => import('./reference-screen.tsx'),
    },
  ],
}
