import 'reflect-metadata'
import { createPublicKey, KeyObject } from 'node:crypto'
import * as x509 from '@peculiar/x509'
import type * as z from 'zod'
import { invalid } from '#shared/api/errors.ts'
import {
  kindOfNames,
  namesPerCertificate,
  type generateRequest,
  type RequestDetails,
} from '../../contract.ts'
import { describeKey, writeKey, type KeyFacts } from './keys.ts'
import { namesIn, withoutRedundant } from './names.ts'
import { readPem, writePem } from './pem.ts'

export type SigningRequest = RequestDetails & KeyFacts & { csr: string }
type Wishes = z.output<typeof generateRequest.body>

const rsa = { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256', publicExponent: new Uint8Array([1, 0, 1]) }
const algorithms = {
  'rsa-2048': { ...rsa, modulusLength: 2048 },
  'rsa-4096': { ...rsa, modulusLength: 4096 },
  'ecdsa-256': { name: 'ECDSA', hash: 'SHA-256', namedCurve: 'P-256' },
}

/** RFC 5280's upper bound. A longer domain is an alternative name only. */
const longestCommonName = 64

export async function readRequest(text: string): Promise<SigningRequest> {
  const found = readPem(text).find(({ label }) => label === '' || label.endsWith('CERTIFICATE REQUEST'))
  if (!found)
    throw invalid({ csr: 'This is no signing request. One begins with -----BEGIN CERTIFICATE REQUEST-----' })
  const damaged = invalid({ csr: 'This signing request is damaged or cut off. Paste all of it' })
  const csr = writePem('CERTIFICATE REQUEST', found.der)
  let request, publicKey, holder
  try {
    request = new x509.Pkcs10CertificateRequest(csr)
    publicKey = createPublicKey(request.publicKey.toString('pem'))
    holder = { subjectName: request.subjectName, extensions: request.extensions }
  } catch {
    throw damaged
  }
  const facts = describeKey(publicKey, 'csr')
  if (!(await request.verify().catch(() => false))) throw damaged
  const { listed, first } = namesIn(holder, 'csr')
  const alt_names = [...new Set([first, ...listed])]
  if (alt_names.length > namesPerCertificate)
    throw invalid({ csr: `It has more than ${namesPerCertificate} names` })
  const field = (name: string): string | null => holder.subjectName.getField(name)[0] ?? null
  return {
    ...facts,
    ...kindOfNames(alt_names),
    csr,
    common_name: first,
    alt_names,
    organization: field('O'),
    organizational_unit: field('OU'),
    locality: field('L'),
    state: field('ST'),
    country: field('C'),
    email: field('E'),
  }
}

/** A wildcard brings its own domain along, unless the names are wanted `exactly`. */
export async function createRequest(
  wishes: Wishes,
  { exactly = false } = {},
): Promise<SigningRequest & { key: string }> {
  const { domain, country, email } = wishes
  const names = withoutRedundant([
    domain,
    exactly ? domain : domain.replace(/^\*\./, ''),
    ...wishes.alt_names,
  ])
  const texts = {
    ST: wishes.state,
    L: wishes.locality,
    O: wishes.organization,
    OU: wishes.organizational_unit,
    CN: names.find((name) => name.length <= longestCommonName),
  }
  if (email && /[^ -~]/.test(email))
    throw invalid({ email: 'A signing request takes only plain letters here' })
  // Each value is given with its type, so that none is read as distinguished-name syntax.
  const subject: x509.JsonNameParams = [
    ...(country ? [{ C: [{ printableString: country }] }] : []),
    ...Object.entries(texts).flatMap(([name, utf8String]) =>
      utf8String ? [{ [name]: [{ utf8String }] }] : [],
    ),
    ...(email ? [{ E: [{ ia5String: email }] }] : []),
  ]
  const signingAlgorithm = algorithms[wishes.key_type]
  const keys = await crypto.subtle.generateKey(signingAlgorithm, true, ['sign', 'verify'])
  const request = await x509.Pkcs10CertificateRequestGenerator.create({
    name: new x509.Name(subject),
    keys,
    signingAlgorithm,
    extensions: [
      new x509.SubjectAlternativeNameExtension(names.map((value) => ({ type: 'dns' as const, value }))),
    ],
  })
  return { ...(await readRequest(request.toString('pem'))), key: writeKey(KeyObject.from(keys.privateKey)) }
}
