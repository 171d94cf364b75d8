import type { ReactNode } from 'react'
import { PageHeader } from '#ui/components/page.tsx'
import type { FrameProps } from '#ui/screens/screen.ts'
import { Tabs } from '#ui/shell/tabs.tsx'
import { t } from './messages.ts'

export default function ReportsFrame({ children }: FrameProps): ReactNode {
  return (
    <>
      <PageHeader title={t('title')} description={t('text')} />
      <Tabs frame="staff-reports">{children}</Tabs>
    </>
  )
}
