import type { CalendarDate } from '#shared/calendar.ts'

export interface RegistryContact {
  first_name: string
  last_name: string
  company: string
  email: string
  /** E.164, or empty. */
  phone: string
  address1: string
  address2: string
  city: string
  state: string
  zip: string
  country: string
}

/** Who stands behind a domain. */
export interface Holder {
  /** Eight letters or digits that belong to one order. */
  reference: string
  contacts: Record<'owner' | 'admin' | 'billing' | 'technical', RegistryContact>
  /** Asks the registry not to publish the contacts. */
  isPrivate: boolean
  /** What the ending's registry asks for beyond the contacts. */
  tldData: Record<string, string>
}

export interface Registration {
  /** Of the holder, where Porthole set one. */
  reference: string
  expiresOn: CalendarDate
  nameservers: string[]
  isLocked: boolean
  /** Another registrar has asked for it. */
  isLeaving: boolean
  /** The registry has yet to decide on its registration or renewal. */
  isPending: boolean
}

export interface DomainChange {
  nameservers?: readonly string[]
  isLocked?: boolean
  authCode?: string
  holder?: Holder
}

/**
 * Names are in punycode. A `Refusal` means that this very call changed nothing. After any other error the
 * outcome is unknown, and `inspect` tells it. Nothing here deletes a domain.
 */
export interface Registrar {
  isSandbox: boolean
  /** Those of the names that can be registered. */
  available(names: readonly string[]): Promise<string[]>
  /** Null unless the provider holds it. Never a `Refusal`. */
  inspect(name: string): Promise<Registration | null>
  register(
    name: string,
    order: { years: number; nameservers: readonly string[]; holder: Holder; authCode: string },
  ): Promise<void>
  /** Refused unless it expires on `expiresOn`, so a repeat adds nothing. */
  renew(name: string, expiresOn: CalendarDate, years: number): Promise<void>
  /** Can be repeated. */
  change(name: string, change: DomainChange): Promise<void>
  requestTransfer(name: string, authCode: string): Promise<void>
  /** Whether the provider's request for it awaits an answer. Never a `Refusal`. */
  isArriving(name: string, authCode: string): Promise<boolean>
  /** Answers another registrar's request. */
  answerTransfer(name: string, approve: boolean): Promise<void>
}
