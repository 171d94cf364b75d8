import { ChartColumn } from 'lucide-react'
import { staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature, Screen } from '#ui/screens/screen.ts'

const title = defineMessages('reports.titles', {
  en: {
    reports: 'Finance',
    revenue: 'Recurring revenue',
    churn: 'Churn',
    ageing: 'Ageing',
    tax: 'Tax',
    ledger: 'Ledger',
  },
})
const tab = { access: staffIn('billing'), frame: 'staff-reports' }
const further = (name: 'churn' | 'ageing' | 'tax' | 'ledger', load: Screen['load']): Screen => ({
  ...tab,
  name: `staff-report-${name}`,
  path: `/staff/reports/${name}`,
  title: title(name),
  parent: 'staff-reports',
  load,
})

export const reportsWeb: WebFeature = {
  screens: [
    {
      ...tab,
      name: 'staff-reports',
      path: '/staff/reports',
      title: title('reports'),
      tabTitle: title('revenue'),
      icon: ChartColumn,
      menu: 'main',
      group: 'reports',
      load: () => import('./revenue-screen.tsx'),
    },
    further('churn', () => import('./churn-screen.tsx')),
    further('ageing', () => import('./ageing-screen.tsx')),
    further('tax', () => import('./tax-screen.tsx')),
    further('ledger', () => import('./ledger-screen.tsx')),
  ],
  frames: [{ name: 'staff-reports', load: () => import('./frame.tsx') }],
}
