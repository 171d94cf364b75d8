import type { LucideIcon } from 'lucide-react'
import type { ComponentType, ReactNode } from 'react'
import type { Access } from '#shared/access.ts'
import type { May, Session } from '../session.ts'

export type Search = Partial<Record<string, string>>

/** What the URL says. A screen's component gets it as props. */
export interface Place {
  /** The path's `{id}`, which is always a whole number. It is 0 on a path without one. */
  id: number
  params: Partial<Record<string, string>>
  search: Search
}

export interface Visit extends Place {
  may: May
}

/** `prefetch` runs when a link is hovered, and finishes before the route changes. */
export type View<Props = Place> = ComponentType<Props> & { prefetch?: (visit: Visit) => Promise<unknown> }
export type FrameProps = Place & { children: ReactNode }

/** Frames that need only a title and tabs, and so belong to no feature. */
export const sections = ['billing', 'dns', 'partner', 'settings'] as const
export type Section = (typeof sections)[number]

/** The headings of the staff's sidebar, in order. */
export const staffGroups = [
  'customers',
  'billing',
  'support',
  'infrastructure',
  'catalogue',
  'reports',
  'system',
] as const

export interface Screen {
  /** Its `data-route`, and its name in menus and in a brand's `hidden_links`. */
  name: string
  /** Further names that it goes by through `useRouteName`, such as `plans-empty`. */
  otherNames?: readonly string[]
  /** With `{name}` for each parameter. */
  path: `/${string}`
  title: string
  access: Access
  icon?: LucideIcon
  /** Puts a link to it in the sidebar, at the sidebar's foot or in the user menu. */
  menu?: 'main' | 'foot' | 'user'
  /** The heading that a staff screen's link stands under. */
  group?: (typeof staffGroups)[number]
  /** Makes it a tab of a section, or of a feature's frame such as `plan` or `site`. */
  frame?: Section | (string & {})
  /** Where the tab should not read as `title` does. */
  tabTitle?: string
  /** For a tab that only some plans or sites have. It gets what the frame shows. */
  showsFor?(subject: unknown): boolean
  /** The name of the screen before it in the breadcrumbs. */
  parent?: string
  /** Unless given, a visitor sees it in the storefront and a signed-in user beside the sidebar. */
  layout?: 'storefront'
  /** Stays usable while the portal is closed. */
  duringMaintenance?: true
  /** A path to go to instead. */
  redirect?: (session: Session | null) => string | undefined
  load: () => Promise<{ default: View }>
}

/** What stands around a set of tabs, such as a site's heading. */
export interface Frame {
  name: string
  /** The name of the screen before it in the breadcrumbs. */
  parent?: string
  load: () => Promise<{ default: View<FrameProps> }>
}

/** Something to do, offered by Cmd+K. */
export interface Command {
  title: string
  icon: LucideIcon
  access: Access
  path: string
}

/** What a feature's `web/index.ts` adds to the portal. */
export interface WebFeature {
  screens: readonly Screen[]
  frames?: readonly Frame[]
  commands?: readonly Command[]
}
