import { hashToken, type Secrets } from '#platform/secrets.ts'

type Purpose = 'first administrator' | 'doctor'

/** Only somebody with the portal's key can make it, and every process makes the same. */
export function keyProof(secrets: Secrets, purpose: Purpose): string {
  return secrets.deriveKey(`proof for ${purpose}`).toString('base64url')
}

export function isKeyProof(secrets: Secrets, purpose: Purpose, given: string): boolean {
  return hashToken(given) === hashToken(keyProof(secrets, purpose))
}
