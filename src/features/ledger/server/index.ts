export { lockAccount, refuseWhileMovingIn, type Account, type Chore } from './lock-account.ts'
export { accountBalance, postEntry, type Entry, type LedgerAccount } from './post-entry.ts'
