import { audit } from '#platform/audit.ts'
import type { Work } from '#platform/work.ts'
import { resetScreenPath } from '../contract.ts'
import { clearTwoFactor, loginReissued } from './claim-user.ts'
import { issueCode } from './one-time-codes.ts'
import { endSessions } from './set-password.ts'

/** For the operator's command: signs a user out, takes their second factor and passkeys off, and gives a link for a new password. */
export async function recoverLogin(work: Work, userId: number): Promise<string> {
  const code = await issueCode(work, userId, 'reset-password', { hours: 1 })
  await clearTwoFactor(work, userId)
  await loginReissued.emit(work, { userId })
  await endSessions(work, userId)
  await audit(work, null, 'accounts.recovered-by-operator', { user_id: userId })
  return `${work.publicUrl}${resetScreenPath(userId)}#code=${code}`
}
