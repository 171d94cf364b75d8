import type { Selectable } from 'kysely'
import { issueChallenge, warnUser } from '#features/accounts/server/index.ts'
import { brandForHost } from '#features/brands/server/index.ts'
import type { Tables } from '#platform/db/tables.ts'
import { requireVerified } from '#platform/http/authorize.ts'
import { route } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { conflict, notFound } from '#shared/api/errors.ts'
import { defineMessages } from '#shared/messages.ts'
import {
  addPasskey,
  beginPasskey,
  listPasskeys,
  passkeysPerUser,
  removePasskey,
  type Passkey,
} from '../contract.ts'
import { expectations, refused, relyingParty, webAuthn } from './ceremony.ts'

const t = defineMessages('passkeys-mail', {
  en: { added: 'A passkey was added', addedText: 'You added the passkey "{{name}}".' },
})

const purpose = 'add-passkey'
/** COSE's ES256, EdDSA and RS256. */
const algorithms = [-7, -8, -257]
type Row = Selectable<Tables['passkeys']>

function present(row: Row): Passkey {
  return {
    ...row,
    created_at: row.created_at.toISOString(),
    last_used_at: row.last_used_at?.toISOString() ?? null,
  }
}

function passkeysOf({ db }: Work, userId: number): Promise<Row[]> {
  return db.selectFrom('passkeys').selectAll().where('user_id', '=', userId).orderBy('id').execute()
}

export const managementRoutes = [
  route(listPasskeys, async ({ work, actor }) => (await passkeysOf(work, actor.userId)).map(present)),

  route(beginPasskey, async (call) => {
    const { work, actor } = call
    requireVerified(actor)
    const own = await passkeysOf(work, actor.userId)
    if (own.length >= passkeysPerUser) {
      throw conflict('too_many_passkeys', `You can have ${passkeysPerUser} passkeys. Remove one first.`)
    }
    const user = await work.db
      .selectFrom('users')
      .select(['email', 'first_name', 'last_name'])
      .where('id', '=', actor.userId)
      .executeTakeFirstOrThrow()
    const type = 'public-key' as const
    return {
      challenge: await issueChallenge(work, purpose, actor.userId),
      rp: {
        id: (await relyingParty(call)).hostname,
        name: (await brandForHost(work.db, call.hostname)).name,
      },
      user: {
        id: work.secrets.deriveLastingKey(`passkey user ${actor.userId}`).toString('base64url'),
        name: user.email,
        displayName: `${user.first_name} ${user.last_name}`,
      },
      pubKeyCredParams: algorithms.map((alg) => ({ type, alg })),
      excludeCredentials: own.map((row) => ({ type, id: row.credential_id })),
      authenticatorSelection: { residentKey: 'required', userVerification: 'required' } as const,
    }
  }),

  // The challenge was given to a fresh session, so this need not ask again after the device's own prompt.
  route(addPasskey, async (call) => {
    const { work, actor, body } = call
    const expected = await expectations(call, purpose, actor.userId)
    const response = { ...body.credential, clientExtensionResults: {} }
    const { registrationInfo } = await (
      await webAuthn()
    )
      .verifyRegistrationResponse({ ...expected, response, supportedAlgorithmIDs: algorithms })
      .catch(() => Promise.reject(refused()))
    if (!registrationInfo) throw refused()
    const { id, publicKey, counter } = registrationInfo.credential
    const row = await work.db
      .insertInto('passkeys')
      .values({
        user_id: actor.userId,
        name: body.name,
        credential_id: id,
        public_key: Buffer.from(publicKey).toString('base64url'),
        counter,
        hostname: expected.expectedRPID,
        created_at: work.now,
      })
      .returningAll()
      .executeTakeFirstOrThrow()
    call.note({ name: row.name })
    await warnUser(work, actor.userId, t('added'), t('addedText', { name: row.name }))
    return present(row)
  }),

  route(removePasskey, async ({ work, actor, params, note }) => {
    const removed = await work.db
      .deleteFrom('passkeys')
      .where('id', '=', params.id)
      .where('user_id', '=', actor.userId)
      .returning('name')
      .executeTakeFirst()
    if (!removed) throw notFound('passkey')
    note(removed)
    return null
  }),
]
