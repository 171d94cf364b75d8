import clsx from 'clsx'
import { ArrowUpRight, type LucideIcon } from 'lucide-react'
import { useId, type ComponentProps, type ReactNode } from 'react'
import { ExternalLink, Link, type LinkProps } from './link.tsx'
import { Spinner } from './spinner.tsx'

const variants = {
  primary: 'bg-accent text-on-accent shadow-card hover:brightness-110',
  secondary: 'border border-line-strong bg-raised shadow-card hover:bg-subtle',
  ghost: 'text-muted hover:bg-hover hover:text-ink',
  danger: 'bg-danger text-on-accent shadow-card hover:brightness-110',
  disabled: 'group/off border bg-subtle text-muted',
}
const sizes = { small: 'h-7 px-2.5 text-sm', medium: 'h-8.5 px-3 text-sm', large: 'h-10 px-4' }

interface Look {
  variant?: Exclude<keyof typeof variants, 'disabled'>
  size?: keyof typeof sizes
  icon?: LucideIcon
  className?: string
}

function classesFor({ variant = 'secondary', size = 'medium', className }: Look, isDisabled = false): string {
  return clsx(
    'relative inline-flex shrink-0 items-center justify-center gap-1.5 rounded-lg font-medium whitespace-nowrap select-none aria-disabled:cursor-not-allowed',
    variants[isDisabled ? 'disabled' : variant],
    sizes[size],
    className,
  )
}

export interface ButtonProps extends Look, Omit<ComponentProps<'button'>, 'disabled'> {
  busy?: boolean
  /** Disables the button. There is no way to do so without saying why. */
  disabledReason?: string | undefined
}

export function Button(props: ButtonProps): ReactNode {
  const { variant, size, className, icon: Icon, busy, disabledReason, children, onClick, ...button } = props
  const reasonId = useId()
  // `aria-disabled` keeps the button in the tab order, where its reason can be read.
  const isOff = Boolean(busy) || disabledReason !== undefined
  return (
    <button
      type="button"
      {...button}
      aria-disabled={isOff || undefined}
      aria-describedby={disabledReason && reasonId}
      onClick={isOff ? (event) => event.preventDefault() : onClick}
      className={classesFor({ variant, size, className }, disabledReason !== undefined)}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
      {disabledReason && (
        <span
          id={reasonId}
          aria-hidden
          className="z-20 mt-1.5 hidden max-sm:fixed max-sm:inset-x-4 max-sm:bottom-4 sm:absolute sm:top-full sm:right-0 sm:w-56 rounded-lg bg-ink p-2 text-left text-xs whitespace-normal text-surface group-hover/off:block group-focus/off:block"
        >
          {disabledReason}
        </span>
      )}
    </button>
  )
}

export function ButtonLink({ variant, size, className, icon: Icon, ...link }: Look & LinkProps): ReactNode {
  return (
    <Link {...link} className={classesFor({ variant, size, className })}>
      {Icon && <Icon />}
      {link.children}
    </Link>
  )
}

/** Opens another site in a new tab. */
export function ExternalButton(
  props: Omit<Look, 'icon'> & { href: string; onClick?: () => void; children: ReactNode },
): ReactNode {
  return (
    <ExternalLink href={props.href} onClick={props.onClick} className={classesFor(props)}>
      {props.children}
      <ArrowUpRight />
    </ExternalLink>
  )
}

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon
  label: string
}

export function IconButton({ icon: Icon, label, className, ...button }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      {...button}
      className={clsx(
        'inline-grid size-8 shrink-0 place-items-center rounded-lg text-muted enabled:hover:bg-hover enabled:hover:text-ink disabled:cursor-default disabled:opacity-40',
        className,
      )}
    >
      <Icon />
    </button>
  )
}
