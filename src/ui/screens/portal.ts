import { useMatches, useParams, useSearch } from '@tanstack/react-router'
import { createContext, use, type ComponentType } from 'react'
import * as z from 'zod'
import type { Query } from '../api/queries.ts'
import { useSession, type Session } from '../session.ts'
import { linkedScreens } from './menus.ts'
import type { Command, Frame, Place, Screen } from './screen.ts'

/** The part of the company's settings that the shell shows. */
export interface Brand {
  name: string
  tagline: string
  logo_url: string | null
  colors: { accent: string; accent_dark: string }
  support_email: string
  legal_links: { kind: 'terms' | 'privacy' | 'acceptable-use'; url: string }[]
  hidden_links: string[]
  demo: { brands: { name: string; url: string }[] } | null
}

export interface Found {
  kind: string
  title: string
  detail: string
  path: string
}

/** All that the shell needs from the features, which it may not import. */
export interface Portal {
  brand: Brand
  screens: readonly Screen[]
  frames: readonly Frame[]
  commands: readonly Command[]
  session: Query<Session | null>
  search: (text: string) => Promise<Found[]>
  searchCustomers: (text: string) => Promise<Found[]>
  ImpersonationBanner: ComponentType
  ConfirmIdentity: ComponentType<{ onAnswer: (confirmed: boolean) => void }>
  /** Stands before every screen, for as long as the page lives. */
  Tracker: ComponentType
  /** Any call that is refused during maintenance. */
  probe: () => Promise<unknown>
}

export const PortalContext = createContext<Portal | null>(null)

export function usePortal(): Portal {
  const portal = use(PortalContext)
  if (!portal) throw new Error('Render this inside PortalContext')
  return portal
}

export function useLinkedScreens(): Screen[] {
  const { screens, brand } = usePortal()
  return linkedScreens(screens, useSession(), brand.hidden_links)
}

/** A screen's path as the router writes it, which is also its route's id. */
export function routePath(screen: Screen): string {
  return screen.path.replace(/\{(\w+)\}/g, '$$$1')
}

/** Undefined at an address that no screen has. */
export function useScreen(): Screen | undefined {
  const routeId = useMatches({ select: (matches) => String(matches.at(-1)?.routeId) })
  return usePortal().screens.find((screen) => routePath(screen) === routeId)
}

const texts = z.record(z.string(), z.string().optional()).catch({})

export function placeOf(params: unknown, search: unknown): Place {
  const named = texts.parse(params)
  return { id: Number(named.id ?? 0), params: named, search: texts.parse(search) }
}

export function usePlace(): Place {
  return placeOf(useParams({ strict: false }), useSearch({ strict: false }))
}

/** The screens that lead to this one, outermost first. */
export function ancestorsOf(screen: Screen | undefined, portal: Portal): Screen[] {
  if (!screen) return []
  const frame = portal.frames.find(({ name }) => name === screen.frame)
  const parentName = screen.parent ?? (frame ? frame.parent : screen.frame)
  const parent = portal.screens.find((other) => other.name === parentName && other !== screen)
  return parent ? [...ancestorsOf(parent, portal), parent] : []
}
