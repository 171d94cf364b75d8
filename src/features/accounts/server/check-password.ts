import { sql } from 'kysely'
import { audit } from '#platform/audit.ts'
import type { BeforeTransaction } from '#platform/http/route.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { ApiError, invalid } from '#shared/api/errors.ts'
import { judgeGuess, tooManyGuesses } from './guesses.ts'
import { blocksCode, blocksPassword, needsCaptcha } from './guessing-rules.ts'
import { isOldHash } from './old-hashes.ts'
import { hashPassword, passwordMatches } from './passwords.ts'

export type Checking = BeforeTransaction & { ip: string }

async function solvesCaptcha(
  { platform, ip }: Checking,
  response: string | null | undefined,
): Promise<boolean> {
  if (!response || !platform.ports.captcha) return false
  return platform.ports.captcha.verify(response, ip).catch((error: unknown) => {
    platform.log.error({ err: error }, 'A captcha could not be checked')
    return false
  })
}

async function highestBcryptCost({ db }: Work): Promise<number> {
  const { rows } = await sql<{ cost: string | null }>`
    select max(substr(password_hash, 5, 2)) as cost from users where password_hash like '$2%'`.execute(db)
  return Number(rows[0]?.cost ?? 0)
}

async function upgradeHash(
  { transact }: Checking,
  user: { id: number; password_hash: string },
  password: string,
): Promise<void> {
  const password_hash = await hashPassword(password)
  await transact((work) =>
    asSystem(work, ({ db }) =>
      db
        .updateTable('users')
        .set({ password_hash })
        .where('id', '=', user.id)
        .where('password_hash', '=', user.password_hash)
        .execute(),
    ),
  )
}

/** The id of the user whose email address and password these are. The refusal never says which was wrong. */
export async function checkPassword(
  call: Checking,
  { username, password, captcha }: { username: string; password: string; captcha?: string | null },
): Promise<number> {
  const { transact, platform, ip } = call
  const user = await transact((work) =>
    asSystem(work, ({ db }) =>
      db
        .selectFrom('users')
        .select(['id', 'password_hash', 'default_client_id'])
        .where('email', '=', username)
        .where('status', '=', 'active')
        .executeTakeFirst(),
    ),
  )
  const solved = await solvesCaptcha(call, captcha)
  const cost = await transact((work) => asSystem(work, highestBcryptCost))
  const matches = await passwordMatches(user?.password_hash ?? '', password, cost)
  await judgeGuess(transact, { target: `login ${username}`, ip }, async (work, failures) => {
    const asksCaptcha = platform.ports.captcha !== undefined && needsCaptcha(failures)
    if (blocksPassword(failures, solved || asksCaptcha)) throw tooManyGuesses(true)
    if (asksCaptcha && !solved) {
      throw new ApiError(401, 'captcha_required', 'Complete the check that you are a person, and try again.')
    }
    if (matches) return true
    await audit(work, user?.default_client_id ?? null, 'accounts.login-failed', {
      user_id: user?.id ?? null,
      login: user ? username : null,
    })
    return false
  })
  if (user && matches && isOldHash(user.password_hash)) await upgradeHash(call, user, password)
  if (user && matches) return user.id
  throw new ApiError(401, 'wrong_credentials', 'The email address or the password is wrong.')
}

/** For a user who is signed in. A wrong one is a fault of the field, so the session goes on. */
export async function confirmPassword(
  { transact, ip }: Checking,
  userId: number,
  field: string,
  password: string,
): Promise<void> {
  const user = await transact((work) =>
    asSystem(work, ({ db }) =>
      db.selectFrom('users').select('password_hash').where('id', '=', userId).executeTakeFirstOrThrow(),
    ),
  )
  const matches = await passwordMatches(user.password_hash, password)
  await judgeGuess(transact, { target: `password ${userId}`, ip }, (_, failures) =>
    blocksCode(failures) ? Promise.reject(tooManyGuesses()) : Promise.resolve(matches),
  )
  if (!matches) throw invalid({ [field]: 'This is not your password' })
}
