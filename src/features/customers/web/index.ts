import { Users } from 'lucide-react'
import { lazy } from 'react'
import { anyStaff } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { Found } from '#ui/screens/portal.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

export { CustomerFilter, customerIn } from './customer-filter.tsx'

const title = defineMessages('customers.titles', { en: { customers: 'Customers', customer: 'Customer' } })

export const ImpersonationBanner = lazy(() => import('./impersonation-banner.tsx'))

export const customersWeb: WebFeature = {
  screens: [
    {
      name: 'staff-customers',
      path: '/staff/customers',
      title: title('customers'),
      access: anyStaff,
      icon: Users,
      menu: 'main',
      group: 'customers',
      load: () => import('./customers-screen.tsx'),
    },
    {
      name: 'staff-customer',
      path: '/staff/customers/{id}',
      title: title('customer'),
      access: anyStaff,
      parent: 'staff-customers',
      load: () => import('./customer-screen.tsx'),
    },
  ],
}

/** For Cmd+K. */
export async function searchCustomers(text: string): Promise<Found[]> {
  return (await import('./quick-search.ts')).quickSearch(text)
}
