import { createCipheriv, createDecipheriv, createHash, hkdfSync, randomBytes, randomInt } from 'node:crypto'

const format = 'v1'
const nonceLength = 12
const tagLength = 16

/** Finds sealed text within other text, in JavaScript and in PostgreSQL alike. */
export const sealedPattern = 'v1\\.[A-Za-z0-9_-]{38,}'

function derive(key: Buffer, purpose: string): Buffer {
  return Buffer.from(hkdfSync('sha256', key, '', `porthole ${purpose}`, 32))
}

/** Encrypts what must be readable again, under a key that is kept outside the database. */
export class Secrets {
  private readonly sealingKey: Buffer

  /** `lastingKey` stays the same when the master key is replaced. */
  constructor(
    private readonly masterKey: Buffer,
    private readonly lastingKey = masterKey,
  ) {
    this.sealingKey = this.deriveKey('sealing')
  }

  /** A separate 32-byte key for each purpose. */
  deriveKey(purpose: string): Buffer {
    return derive(this.masterKey, purpose)
  }

  /** As `deriveKey`, for what is stored or handed out and must still match after the key is replaced. */
  deriveLastingKey(purpose: string): Buffer {
    return derive(this.lastingKey, purpose)
  }

  /** AES-256-GCM, written `v1.` and then nonce, tag and text in base64url. Store it in a `sealed_…` column. */
  seal(text: string): string {
    const nonce = randomBytes(nonceLength)
    const cipher = createCipheriv('aes-256-gcm', this.sealingKey, nonce)
    const encrypted = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()])
    return `${format}.${Buffer.concat([nonce, cipher.getAuthTag(), encrypted]).toString('base64url')}`
  }

  open(sealed: string): string {
    const [version, encoded = ''] = sealed.split('.')
    if (version !== format) throw new Error('This secret is sealed in an unknown format')
    const bytes = Buffer.from(encoded, 'base64url')
    const decipher = createDecipheriv('aes-256-gcm', this.sealingKey, bytes.subarray(0, nonceLength), {
      authTagLength: tagLength,
    })
    decipher.setAuthTag(bytes.subarray(nonceLength, nonceLength + tagLength))
    return Buffer.concat([
      decipher.update(bytes.subarray(nonceLength + tagLength)),
      decipher.final(),
    ]).toString()
  }
}

/** 256 random bits, safe in a URL. Store only `hashToken` of it. */
export function randomToken(): string {
  return randomBytes(32).toString('base64url')
}

export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex')
}

export function randomText(length: number, alphabet: string): string {
  return Array.from({ length }, () => alphabet.charAt(randomInt(alphabet.length))).join('')
}

/** About 138 bits, without the characters that people misread. Some apps want a digit and both letter cases. */
export function randomPassword(): string {
  const password = randomText(24, 'abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789')
  return [/\d/, /[a-z]/, /[A-Z]/].every((kind) => kind.test(password)) ? password : randomPassword()
}
