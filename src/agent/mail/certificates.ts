import { createHash } from 'node:crypto'
import { createIdentity } from '../identity.ts'
import { readText } from '../system/state-file.ts'
import { writeIfChanged } from '../web/access/login-daemon.ts'
import { keepOnly } from './keep-only.ts'
import type { MailContext } from './layout.ts'
import type { MailSite } from './routing.ts'

export const FALLBACK_CERTIFICATE = 'tls/self-signed.pem'

export interface NamedCertificate {
  domain: string
  file: string
}

/** A mail program that asks for a site's name gets that site's certificate. Files are named by their content. */
export async function writeCertificates({ at }: MailContext, sites: MailSite[]): Promise<NamedCertificate[]> {
  if (!(await readText(at(FALLBACK_CERTIFICATE)))) {
    const { key, certificate } = await createIdentity()
    await writeIfChanged(at(FALLBACK_CERTIFICATE), `${key}${certificate}\n`)
  }
  const named: NamedCertificate[] = []
  for (const { tls } of sites) {
    if (!tls) continue
    const file = at('tls', `${createHash('sha256').update(tls.chain).digest('hex').slice(0, 16)}.pem`)
    await writeIfChanged(file, `${tls.key.trim()}\n${tls.chain}`)
    named.push(...tls.domains.map((domain) => ({ domain, file })))
  }
  return named
}

export function removeOldCertificates({ at }: MailContext, named: NamedCertificate[]): Promise<void> {
  return keepOnly(at('tls'), [at(FALLBACK_CERTIFICATE), ...named.map(({ file }) => file)])
}
