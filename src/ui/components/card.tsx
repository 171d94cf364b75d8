import clsx from 'clsx'
import type { ReactNode } from 'react'
import { Link } from './link.tsx'

export const cardClasses = 'min-w-0 rounded-xl border bg-raised shadow-card'

interface CardProps {
  title?: string
  description?: ReactNode
  action?: ReactNode
  /** For rows and tables, which reach the card's edges. */
  flush?: boolean
  className?: string
  children: ReactNode
}

export function Card({ title, description, action, flush, className, children }: CardProps): ReactNode {
  return (
    <section className={clsx(cardClasses, className)}>
      {title && (
        <div
          className={clsx(
            'flex min-h-12 items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-2.5 sm:px-5',
            description && 'flex-wrap',
          )}
        >
          <div className={clsx('min-w-0', description && 'grow basis-36')}>
            <h2 className="font-semibold">{title}</h2>
            {description && <p className="text-sm text-muted">{description}</p>}
          </div>
          {action}
        </div>
      )}
      <div
        className={clsx(
          '@container',
          flush ? 'overflow-hidden rounded-b-xl' : 'flex flex-col gap-4 p-4 sm:p-5',
        )}
      >
        {children}
      </div>
    </section>
  )
}

/** A card's `action` that leads to more of the same. */
export function CardLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return (
    <Link to={to} className="shrink-0 rounded-xs text-sm font-medium text-muted hover:text-ink">
      {children}
    </Link>
  )
}
