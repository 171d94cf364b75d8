import 'reflect-metadata'
import { KeyObject } from 'node:crypto'
import { get } from 'node:https'
import type { TLSSocket } from 'node:tls'
import * as x509 from '@peculiar/x509'

const signingAlgorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' }
const inDays = (days: number) => new Date(Date.now() + days * 86_400_000)

interface Wishes {
  issuer?: { keys: CryptoKeyPair; certificate: x509.X509Certificate }
  names?: string[]
  days?: number
  csr?: string
}

/** Without `names` it is an authority's, and without `issuer` it signs itself. */
export async function makeCertificate(commonName: string, { issuer, names, days = 365, csr }: Wishes = {}) {
  const keys = await crypto.subtle.generateKey(signingAlgorithm, true, ['sign', 'verify'])
  const certificate = await x509.X509CertificateGenerator.create({
    subject: `CN=${commonName}`,
    issuer: issuer?.certificate.subject ?? `CN=${commonName}`,
    publicKey: csr ? new x509.Pkcs10CertificateRequest(csr).publicKey : keys.publicKey,
    signingKey: (issuer?.keys ?? keys).privateKey,
    signingAlgorithm,
    notBefore: inDays(-100),
    notAfter: inDays(days),
    extensions: [
      names
        ? new x509.SubjectAlternativeNameExtension(
            names.map((value) => ({ type: /^[\d.]+$/.test(value) ? 'ip' : 'dns', value })),
          )
        : new x509.BasicConstraintsExtension(true, undefined, true),
    ],
  })
  const key = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString()
  return { keys, certificate, key, crt: `${certificate.toString('pem')}\n` }
}

export const selfSigned = async (name: string, days?: number) => {
  const { crt, key } = await makeCertificate(name, { names: [name], days })
  return { crt, key }
}

/** Asks a host on loopback over HTTPS, trusting only `ca`. */
export function visitSecurely(port: number, domain: string, ca: string, path = '/') {
  const options = { host: '127.0.0.1', port, path, servername: domain, ca, agent: false }
  return new Promise<{ status: number; location?: string; body: string; serial: string; names: string[] }>(
    (resolve, reject) => {
      get({ ...options, headers: { host: `${domain}:${port}` } }, async (reply) => {
        const { serialNumber, subjectaltname } = (reply.socket as TLSSocket).getPeerCertificate()
        resolve({
          status: reply.statusCode!,
          location: reply.headers.location,
          serial: serialNumber,
          names: subjectaltname!.replaceAll('DNS:', '').split(', ').sort(),
          body: (await reply.toArray()).join(''),
        })
      }).on('error', reject)
    },
  )
}
