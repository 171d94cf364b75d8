import { createHash, createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto'
import { invalid } from '#shared/api/errors.ts'
import { readPem, writePem } from './pem.ts'

export interface KeyFacts {
  key_type: string
  key_size: number
  key_digest: string
}

const curveSizes: Record<string, number> = { prime256v1: 256, secp384r1: 384 }

/** From its numbers, so that a key has one digest however it was encoded. */
export function digestOf(key: KeyObject): string {
  const publicKey = key.type === 'private' ? createPublicKey(key) : key
  if (key.asymmetricKeyType !== 'rsa' && !curveSizes[key.asymmetricKeyDetails?.namedCurve ?? '']) return ''
  const { n, e, x, y } = publicKey.export({ format: 'jwk' })
  return createHash('sha256').update([n, e, x, y].join()).digest('hex')
}

/** Refuses a kind of key that browsers do. */
export function describeKey(key: KeyObject, field: string): KeyFacts {
  const { modulusLength = 0, namedCurve = '' } = key.asymmetricKeyDetails ?? {}
  const isRsa = key.asymmetricKeyType === 'rsa' && modulusLength >= 2048 && modulusLength <= 8192
  const key_size = isRsa ? modulusLength : curveSizes[namedCurve]
  if (!key_size)
    throw invalid({
      [field]: 'Browsers need an RSA key of 2048 to 8192 bits, or an ECDSA key on P-256 or P-384',
    })
  return { key_type: isRsa ? 'RSA' : 'ECDSA', key_size, key_digest: digestOf(key) }
}

export function writeKey(key: KeyObject): string {
  return key.export({ type: 'pkcs8', format: 'pem' }).toString()
}

/** The count after PBKDF2's salt. A key may ask for any number, and the process would wait for them all. */
function derivationRounds(der: Buffer): number {
  const pbkdf2 = Buffer.from('06092a864886f70d01050c', 'hex')
  const at = der.indexOf(pbkdf2)
  if (at < 0 || at > 30) return Infinity
  const salt = at + pbkdf2.length + 2
  const count = salt + 2 + (der[salt + 1] ?? 0)
  const length = der[count + 1] ?? 0
  const isPlain = der[salt] === 4 && der[count] === 2 && length >= 1 && length <= 4 && count + 6 < der.length
  return isPlain ? der.readUIntBE(count + 2, length) : Infinity
}

/** The private key among a text's blocks, if it has one. */
export function findKey(text: string, passphrase: string | undefined): KeyObject | undefined {
  const found = readPem(text).find(({ label }) => label === '' || label.endsWith('PRIVATE KEY'))
  if (!found) return undefined
  const isEncrypted = found.label.startsWith('ENCRYPTED') || found.headers !== ''
  if (isEncrypted && !passphrase) throw invalid({ passphrase: 'This key is encrypted. Enter its passphrase' })
  if (found.label.startsWith('ENCRYPTED') && derivationRounds(found.der) > 200_000)
    throw invalid({ key: 'Its encryption is not supported. Remove it with: openssl pkey -in KEY' })
  for (const label of found.label ? [found.label] : ['PRIVATE KEY', 'RSA PRIVATE KEY', 'EC PRIVATE KEY']) {
    try {
      return createPrivateKey({
        key: writePem(label, found.der, found.headers),
        passphrase: isEncrypted ? passphrase : '',
      })
    } catch {
      if (isEncrypted) throw invalid({ passphrase: 'This passphrase does not open the key' })
    }
  }
  if (found.label) throw invalid({ key: 'This key is damaged or cut off. Paste all of it' })
  return undefined
}

/** For a field that holds a key or nothing. */
export function readKey(text: string | undefined, passphrase: string | undefined): KeyObject | undefined {
  if (!text?.trim()) return undefined
  const key = findKey(text, passphrase)
  if (!key)
    throw invalid({ key: 'This is no private key. One begins with a line like -----BEGIN PRIVATE KEY-----' })
  return key
}
