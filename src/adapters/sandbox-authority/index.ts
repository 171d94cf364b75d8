import 'reflect-metadata'
import { randomBytes, type webcrypto } from 'node:crypto'
import * as x509 from '@peculiar/x509'
import type { Clock } from '#platform/clock.ts'
import type { CertificateAuthority } from '#platform/ports/certificate-authority.ts'
import { Refusal } from '#platform/ports/refusal.ts'

const signingAlgorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' }
const lifeMs = 90 * 86_400_000

async function createRoot(): Promise<{ key: webcrypto.CryptoKey; certificate: x509.X509Certificate }> {
  const keys = await crypto.subtle.generateKey(signingAlgorithm, false, ['sign', 'verify'])
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    name: 'CN=Sandbox authority',
    keys,
    signingAlgorithm,
    notBefore: new Date('2000-01-01'),
    notAfter: new Date('2999-01-01'),
    extensions: [new x509.BasicConstraintsExtension(true, undefined, true)],
  })
  return { key: keys.privateKey, certificate }
}

/**
 * Signs real certificates under a root that nobody trusts. It sets challenges and does not check them.
 * It refuses names that begin with `refused.`.
 */
export function sandboxAuthority(clock: Clock): CertificateAuthority {
  let root: ReturnType<typeof createRoot> | undefined
  const random = (): string => randomBytes(32).toString('base64url')
  return {
    isSandbox: true,
    async issue(order) {
      const { names } = order
      const refused = names.find(({ name }) => name.startsWith('refused.'))
      if (refused)
        throw new Refusal(
          'authority_refused',
          `The certificate authority refused: ${refused.name} is forbidden`,
        )
      await order.present(names.map((name) => ({ ...name, token: random(), answer: random() })))
      const { key, certificate: issuer } = await (root ??= createRoot())
      const request = new x509.Pkcs10CertificateRequest(order.csr)
      const certificate = await x509.X509CertificateGenerator.create({
        subject: request.subjectName,
        issuer: issuer.subjectName,
        publicKey: request.publicKey,
        signingKey: key,
        signingAlgorithm,
        notBefore: clock.now(),
        notAfter: new Date(clock.now().getTime() + lifeMs),
        extensions: [
          new x509.SubjectAlternativeNameExtension(
            names.map(({ name }) => ({ type: 'dns' as const, value: name })),
          ),
        ],
      })
      return `${certificate.toString('pem')}\n${issuer.toString('pem')}\n`
    },
  }
}
