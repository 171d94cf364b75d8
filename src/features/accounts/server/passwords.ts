import { hash, verify } from '@node-rs/argon2'
import { randomToken } from '#platform/secrets.ts'
import { oldHashMatches } from './old-hashes.ts'

/** Argon2id, the library's default, at OWASP's recommended cost. */
const cost = { memoryCost: 19_456, timeCost: 2, parallelism: 1 }

/** Normalised, because keyboards differ in how they compose an accented letter. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize('NFKC'), cost)
}

let decoy: Promise<string> | undefined

/** Takes as long for an unknown user as for a known one, and for an imported hash as for one of ours. */
export async function passwordMatches(
  stored: string,
  password: string,
  highestBcryptCost = 0,
): Promise<boolean> {
  decoy ??= hashPassword(randomToken())
  const matches = await verify(
    stored.startsWith('$argon2') ? stored : await decoy,
    password.normalize('NFKC'),
  )
  return (await oldHashMatches(stored, password, highestBcryptCost)) || matches
}
