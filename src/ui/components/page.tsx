import type { ReactNode } from 'react'
import { usePageTitle } from '../screens/navigation.ts'

interface PageHeaderProps {
  title: string
  description?: ReactNode
  /** Before the title, such as an `Avatar`. */
  picture?: ReactNode
  badges?: ReactNode
  actions?: ReactNode
}

/** A screen's heading. A tab has none of its own: its frame has it. */
export function PageHeader({ title, description, picture, badges, actions }: PageHeaderProps): ReactNode {
  usePageTitle(title)
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-4 print:hidden">
      <div className="flex min-w-0 items-center gap-3.5">
        {picture}
        <div className="min-w-0">
          <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
            <h1 className="min-w-0 text-[1.375rem]/7 font-semibold tracking-tight">{title}</h1>
            {badges}
          </div>
          {description && <div className="mt-0.5 text-muted">{description}</div>}
        </div>
      </div>
      {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
    </div>
  )
}

interface ColumnsProps {
  children: ReactNode
  aside: ReactNode
  /** Keeps the narrow one in view, as for an order's price. */
  sticky?: boolean
}

/** A wide column and a narrow one, which stack where the page is narrow. */
export function Columns({ children, aside, sticky }: ColumnsProps): ReactNode {
  return (
    <div className="grid grid-cols-1 items-start gap-6 @3xl:grid-cols-[minmax(0,1fr)_21rem]">
      <div className="flex flex-col gap-6">{children}</div>
      <div className={`flex flex-col gap-6 ${sticky ? '@3xl:sticky @3xl:top-20' : ''}`}>{aside}</div>
    </div>
  )
}

interface FocusedPageProps {
  title: string
  description?: ReactNode
  wide?: boolean
  children?: ReactNode
}

/** A narrow, centred page for one small task, such as signing in. */
export function FocusedPage({ title, description, wide, children }: FocusedPageProps): ReactNode {
  usePageTitle(title)
  return (
    <div className={`m-auto flex w-full flex-col gap-5 ${wide ? 'max-w-xl' : 'max-w-sm'}`}>
      <div className="text-center">
        <h1 className="text-2xl font-semibold tracking-tight">{title}</h1>
        {description && <p className="mt-1.5 text-muted">{description}</p>}
      </div>
      {children}
    </div>
  )
}
