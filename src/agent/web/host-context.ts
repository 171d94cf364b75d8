import type { Logger } from 'pino'
import type { SiteState } from '#platform/ports/web-host.ts'
import type { SiteAccounts } from '../system/accounts.ts'
import type { Account } from '../system/run-command.ts'
import type { HostLayout, SiteLayout } from './layout.ts'

/** What every part of the web driver is given. */
export interface HostContext {
  layout: HostLayout
  log: Logger
  /** Loopback only, and sites are kept from sending mail and from WordPress's calls to the internet. */
  local: boolean
  httpPort: number
  httpsPort: number
  sshPort: number
  ftpPort: number
  accounts: SiteAccounts
  /** Who nginx's workers run as. */
  webAccount: Account
  databaseAccount: Account
}

export interface Site {
  state: SiteState
  account: Account
  paths: SiteLayout
}

/** nginx takes its user by name only. Debian always has this one. */
export const WEB_USER = 'www-data'
