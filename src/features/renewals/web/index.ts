import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

export { EstimateTotals } from './estimate-totals.tsx'

const title = defineMessages('renewals.titles', { en: { billing: 'Billing', service: 'Service' } })
const common = { access: can('read', 'services'), load: () => import('./service-billing-screen.tsx') }

export const renewalsWeb: WebFeature = {
  screens: [
    { ...common, name: 'plan-billing', path: '/plans/{id}/billing', title: title('billing'), frame: 'plan' },
    {
      ...common,
      name: 'service-billing',
      path: '/billing/services/{id}',
      title: title('service'),
      parent: 'billing',
    },
  ],
}
