import type { ReactNode } from 'react'
import { PageHeader } from '#ui/components/page.tsx'
import type { FrameProps } from '#ui/screens/screen.ts'
import { Tabs } from '#ui/shell/tabs.tsx'
import { t } from './messages.ts'

export default function CatalogFrame({ children }: FrameProps): ReactNode {
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      <Tabs frame="staff-catalog">{children}</Tabs>
    </>
  )
}
