import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { Screen, WebFeature } from '#ui/screens/screen.ts'

export { ChangeDialog } from './change-dialog.tsx'

/** For a frame's billing tab. */
export const loadServiceBilling: Screen['load'] = () => import('./service-billing-screen.tsx')

export { EstimateTotals } from './estimate-totals.tsx'

const title = defineMessages('renewals.titles', { en: { billing: 'Billing', service: 'Service' } })
const common = { access: can('read', 'services'), load: loadServiceBilling }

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
