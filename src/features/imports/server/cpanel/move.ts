import type { Account } from './account.ts'
import type { Survey } from './survey.ts'
import type { Tally } from './tally.ts'

/** What each part of an import works from. */
export interface Move {
  survey: Survey
  account: Account
  tally: Tally
  siteId: number
  nameservers: readonly string[]
  /** False when an earlier import has brought the files and databases, and they are to stay. */
  replacesSite: boolean
}
