import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { link, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import * as z from 'zod'
import type { Db } from '#platform/db/tables.ts'
import { Secrets } from '#platform/secrets.ts'
import { defineSetting } from '#platform/settings.ts'
import { StartupError } from '#platform/startup-error.ts'

interface KeyPlace {
  secretKey: string | undefined
  dataDir: string
}

export const secretKeyField = z
  .string()
  .regex(/^[0-9a-f]{64}$/i, 'Must be 64 hex digits. Make one with: openssl rand -hex 32')

/** Derived from the key, so that a wrong key is noticed at start and not when a secret fails to open. */
export const keyCheck = defineSetting('key-check', z.string().nullable(), null)
const sealedLastingKey = defineSetting('lasting-key', z.string(), '')

export const checkOf = (key: Buffer): string => new Secrets(key).deriveKey('key check').toString('hex')
export const keyFile = (dataDir: string): string => join(dataDir, 'secret.key')
/** Holds the new key while the old one is being replaced. */
export const nextKeyFile = (dataDir: string): string => `${keyFile(dataDir)}.next`

/** Whole or not at all, and of two processes that start together only one wins. */
export async function createKeyFile(path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 })
  const draft = `${path}.${process.pid}`
  await writeFile(draft, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flush: true })
  await link(draft, path).catch((error: unknown) => {
    if (!existsSync(path)) throw error
  })
  await rm(draft)
}

export async function readKeyFile(path: string): Promise<Buffer> {
  const key = Buffer.from((await readFile(path, 'utf8')).trim(), 'hex')
  if (key.length !== 32) throw new StartupError(`${path} must hold 64 hex digits.`)
  return key
}

/** The configured key, which must be the one that `check` came from. `owner` names what it has to open. */
export async function requireKey(
  { secretKey, dataDir }: KeyPlace,
  check: string,
  owner: string,
): Promise<Buffer> {
  const [path, next] = [keyFile(dataDir), nextKeyFile(dataDir)]
  // A replacement that was cut off after the database had taken the new key.
  if (existsSync(next) && checkOf(await readKeyFile(next)) === check) await rename(next, path)
  const advice = `Set PORTHOLE_SECRET_KEY to the key that it was made with, or put that key in ${path}.`
  if (!secretKey && !existsSync(path))
    throw new StartupError(`This ${owner}'s secret key is missing. ${advice}`)
  const key = secretKey ? Buffer.from(secretKey, 'hex') : await readKeyFile(path)
  if (checkOf(key) !== check) throw new StartupError(`The secret key is not this ${owner}'s. ${advice}`)
  return key
}

async function firstKey({ secretKey, dataDir }: KeyPlace): Promise<Buffer> {
  if (secretKey) return Buffer.from(secretKey, 'hex')
  if (!existsSync(keyFile(dataDir))) await createKeyFile(keyFile(dataDir))
  return readKeyFile(keyFile(dataDir))
}

export async function openSecrets(place: KeyPlace, db: Db): Promise<Secrets> {
  const check = (await keyCheck.read(db)) ?? (await keyCheck.settle(db, checkOf(await firstKey(place))))
  const key = await requireKey(place, check ?? '', 'database')
  const sealing = new Secrets(key)
  const lasting = await sealedLastingKey.settle(db, sealing.seal(randomBytes(32).toString('hex')))
  return new Secrets(key, Buffer.from(sealing.open(lasting), 'hex'))
}
