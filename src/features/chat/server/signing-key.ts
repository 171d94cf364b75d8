import { createPrivateKey, createPublicKey, generateKeyPair, type KeyObject } from 'node:crypto'
import { promisify } from 'node:util'
import { calculateJwkThumbprint, exportJWK, type JWK } from 'jose'
import { sql } from 'kysely'
import * as z from 'zod'
import type { Platform } from '#platform/platform.ts'
import { defineSetting } from '#platform/settings.ts'
import { systemWork } from '#platform/work.ts'

/** Salesforce checks only RSA signatures. */
export const algorithm = 'RS256'

const sealedKey = defineSetting('identity-token-key', z.string().nullable(), null)

async function makeKey(platform: Platform): Promise<string> {
  const { privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: 2048 })
  const sealed = platform.secrets.seal(privateKey.export({ type: 'pkcs8', format: 'pem' }).toString())
  return systemWork(
    platform,
    'identity-token-key',
  )(async ({ db }) => {
    await sql`select pg_advisory_xact_lock(hashtext('identity token key'))`.execute(db)
    const madeMeanwhile = await sealedKey.read(db)
    if (!madeMeanwhile) await sealedKey.write(db, sealed)
    return madeMeanwhile ?? sealed
  })
}

/** The installation's key, made at its first use. */
export async function signingKey(
  platform: Platform,
): Promise<{ privateKey: KeyObject; publicKey: JWK & { kid: string } }> {
  const sealed = (await sealedKey.read(platform.database.db)) ?? (await makeKey(platform))
  const privateKey = createPrivateKey(platform.secrets.open(sealed))
  const jwk = await exportJWK(createPublicKey(privateKey))
  return {
    privateKey,
    publicKey: { ...jwk, alg: algorithm, use: 'sig', kid: await calculateJwkThumbprint(jwk) },
  }
}
