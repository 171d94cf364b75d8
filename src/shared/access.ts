import { holds, type Action, type Permissions, type Resource } from './permissions.ts'

export interface PermissionAccess {
  kind: 'permission'
  /** One of these is enough. */
  anyOf: readonly Resource[]
  action: Action
  /** Also open to an account holder who has not verified their email yet, so that checkout can finish. */
  beforeVerification: boolean
  /** Only for beta testers, once the provider turns beta features off for the rest. */
  beta?: true
}

export const staffRoles = ['administrator', 'billing', 'support', 'operations'] as const
export type StaffRole = (typeof staffRoles)[number]

export interface StaffAccess {
  kind: 'staff'
  /** One of these is enough. An administrator needs none. */
  roles: readonly StaffRole[]
}

/** Who may use a call, a screen or a link. The server and the browser judge it with the same function. */
export type Access =
  | { kind: 'public' }
  | { kind: 'sandbox' }
  | { kind: 'signed-in' }
  | { kind: 'member' }
  | StaffAccess
  | PermissionAccess

export const anyone = { kind: 'public' } as const
/** Exists only in the demo, for callers on the same machine. */
export const sandboxOnly = { kind: 'sandbox' } as const
export const anyUser = { kind: 'signed-in' } as const
/** Anyone who belongs to the current account. The handler shows only what their permissions cover. */
export const anyMember = { kind: 'member' } as const
/** Administrators only. */
export const staffOnly: StaffAccess = { kind: 'staff', roles: [] }
export const anyStaff: StaffAccess = { kind: 'staff', roles: staffRoles }

/** Administrators, and staff with one of these roles. */
export function staffIn(...roles: [StaffRole, ...StaffRole[]]): StaffAccess {
  return { kind: 'staff', roles }
}

/** Who may act inside a customer's account. It is checked again on each call made there. */
export const impersonators = staffIn('support', 'billing')

export function can(action: Action, ...anyOf: [Resource, ...Resource[]]): PermissionAccess {
  return { kind: 'permission', anyOf, action, beforeVerification: false }
}

export function evenUnverified(access: PermissionAccess): PermissionAccess {
  return { ...access, beforeVerification: true }
}

export function inBeta(access: PermissionAccess): PermissionAccess {
  return { ...access, beta: true }
}

/** How long a sign-in, or a password or passkey given again, counts for calls marked `fresh`. */
export const freshMinutes = 10

export interface Viewer {
  clientId: number | null
  verified: boolean
  isOwner: boolean
  isStaff: boolean
  staffRoles?: readonly StaffRole[]
  overdueHalt: boolean
  /** One of the staff, acting in a customer's account. `isStaff` is false meanwhile. */
  isImpersonating?: boolean
  /** The account, or being staff, requires a second factor, and the user has none. */
  needsTwoFactor?: boolean
  hasBeta?: boolean
  permissions: Permissions
}

export type Denial =
  'not_signed_in' | 'not_permitted' | 'email_not_verified' | 'account_overdue' | 'two_factor_required'

const usableWhenOverdue: ReadonlySet<Resource> = new Set([
  'account',
  'addresses',
  'billing',
  'creditcards',
  'credits',
  'invoices',
  'payments',
  'tickets',
])

function permissionDenial(access: PermissionAccess, viewer: Viewer): Denial | null {
  if (viewer.clientId === null || (access.beta && !viewer.hasBeta)) return 'not_permitted'
  if (viewer.needsTwoFactor) return 'two_factor_required'
  if (!viewer.verified) return access.beforeVerification && viewer.isOwner ? null : 'email_not_verified'
  const held = access.anyOf.filter((resource) => holds(viewer.permissions, resource, access.action))
  if (held.length === 0) return 'not_permitted'
  const usable = (resource: Resource): boolean =>
    usableWhenOverdue.has(resource) || (resource === 'orders' && access.action === 'read')
  return viewer.overdueHalt && !held.some(usable) ? 'account_overdue' : null
}

function staffDenial({ roles }: StaffAccess, viewer: Viewer): Denial | null {
  if (!viewer.isStaff) return 'not_permitted'
  if (viewer.needsTwoFactor) return 'two_factor_required'
  const isEnough = (role: StaffRole): boolean => role === 'administrator' || roles.includes(role)
  return viewer.staffRoles?.some(isEnough) ? null : 'not_permitted'
}

/** Why the viewer is kept out, or null when they are let in. */
export function denial(access: Access, viewer: Viewer | null): Denial | null {
  if (access.kind === 'public' || access.kind === 'sandbox') return null
  if (viewer === null) return 'not_signed_in'
  switch (access.kind) {
    case 'signed-in':
      return null
    case 'member':
      if (viewer.needsTwoFactor) return 'two_factor_required'
      return viewer.clientId === null ? 'not_permitted' : null
    case 'staff':
      return staffDenial(access, viewer)
    case 'permission':
      return permissionDenial(access, viewer)
  }
}

export function allows(access: Access, viewer: Viewer | null): boolean {
  return denial(access, viewer) === null
}
