import * as z from 'zod'
import { changedSiteSchema, onSite } from '#features/sites/contract.ts'
import { can } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { containing, listQuery } from '#shared/api/list-query.ts'
import { taskSchema } from '#shared/api/live.ts'
import { readDomain } from '#shared/domain-name.ts'
import {
  countryField,
  emailField,
  idField,
  idParams,
  optionalLine,
  proseSchema,
  termField,
  timeSchema,
} from '#shared/fields.ts'

export const namesPerCertificate = 100
export const longestPem = 100_000
export const keyTypes = ['rsa-2048', 'rsa-4096', 'ecdsa-256'] as const

/** In their order of precedence. */
export const certificateStatuses = ['EXPIRED', 'INSTALLED', 'NOT_INSTALLED'] as const

export function certificateScreenPath(id: number): string {
  return `/ssl/${id}`
}

/** What an `ssl` package may be ordered for. Its label says so. */
function coverageOf({ label }: { label: string }): 'single' | 'wildcard' | 'multi' {
  return label.includes('wildcard') ? 'wildcard' : label.includes('multi') ? 'multi' : 'single'
}

export function kindOfNames(names: readonly string[]): { is_wildcard: boolean; is_multi_domain: boolean } {
  return {
    is_wildcard: names.some((name) => name.startsWith('*.')),
    is_multi_domain: new Set(names.map((name) => name.replace(/^(\*|www)\./, ''))).size > 1,
  }
}

/** Why a package cannot be ordered for these names, if it cannot. */
export function misfitOf(
  offer: { label: string; name: string },
  names: readonly string[],
): string | undefined {
  const { is_wildcard, is_multi_domain } = kindOfNames(names)
  const coverage = coverageOf(offer)
  if (is_wildcard && coverage !== 'wildcard') return `${offer.name} covers no wildcard.`
  if (is_multi_domain && coverage !== 'multi')
    return `${offer.name} covers one domain, and this request has several.`
  return undefined
}

/** A domain as typed, or one behind `*.`. */
export function readCertificateName(typed: string): string | undefined {
  const star = typed.trim().startsWith('*.') ? '*.' : ''
  const domain = readDomain(typed.trim().slice(star.length))
  return domain && star + domain
}

const nameError = 'Enter a domain like example.com, or *.example.com for all its subdomains'
const nameField = z
  .string({ error: nameError })
  .max(2000, nameError)
  .transform((typed) => readCertificateName(typed) ?? '')
  .pipe(z.string().min(1, nameError))

/** A list, or one text with commas, spaces or lines between the names. */
const namesField = z
  .union([z.string().max(30_000), z.array(z.string().max(2000)).max(1000)], { error: 'List domains' })
  .transform((given, context) => {
    const typed = [given].flat().flatMap((text) => text.split(/[\s,;]+/).filter(Boolean))
    const wrong = typed.find((name) => !readCertificateName(name))
    if (wrong) context.addIssue(`“${wrong.slice(0, 80)}” is not a domain`)
    if (typed.length >= namesPerCertificate)
      context.addIssue(`List at most ${namesPerCertificate - 1} more names`)
    return typed.flatMap((name) => readCertificateName(name) ?? [])
  })

const optionalPem = z
  .string({ error: 'Must be text' })
  .max(longestPem, `Use at most ${longestPem} characters`)
const pemField = z
  .string({ error: 'This field is required' })
  .trim()
  .min(1, 'This field is required')
  .pipe(optionalPem)

export const certificateSchema = z
  .object({
    id: z.int(),
    common_name: z.string(),
    /** Every name that it covers, with the common name. */
    alt_names: z.array(z.string()),
    source: z.enum(['imported', 'letsencrypt', 'ordered']),
    status: z.enum(certificateStatuses),
    /** False for a signing request or an order that waits for its certificate. */
    is_issued: z.boolean(),
    is_expired: z.boolean(),
    is_installed: z.boolean(),
    /** It covers more than one domain with its `www.` or its wildcard. */
    is_multi_domain: z.boolean(),
    is_wildcard: z.boolean(),
    is_self_signed: z.boolean(),
    /** The portal holds its private key. */
    has_key: z.boolean(),
    issuer: z.string().nullable(),
    key_type: z.string(),
    key_size: z.int(),
    valid_from_date: timeSchema.nullable(),
    valid_to_date: timeSchema.nullable(),
    renewal_error: proseSchema.nullable(),
    /** Where it is installed. */
    sites: z.array(z.object({ id: z.int(), nickname: z.string() })),
    /** For one that was ordered. It is issued anew for as long as this is active. */
    service: z.object({ id: z.int(), status: z.string() }).nullable(),
  })
  .meta({ id: 'Certificate' })
export type Certificate = z.infer<typeof certificateSchema>

const filesSchema = certificateSchema.extend({
  csr: z.string().nullable(),
  crt: z.string().nullable(),
  chain_crts: z.string(),
})
export type CertificateFiles = z.infer<typeof filesSchema>

const onCertificate = {
  path: '/ssl-cert/{id}',
  owner: { param: 'id', table: 'certificates' },
  params: idParams,
} as const

export const listCertificates = defineEndpoint({
  name: 'certificates.list',
  summary: 'Certificates and signing requests, newest first',
  method: 'GET',
  path: '/ssl-cert',
  access: can('read', 'services'),
  query: listQuery(['id', 'common_name', 'valid_to_date'], {
    'filter[status]': z.enum(certificateStatuses).optional(),
    'match[common_name]': containing,
    'match[alt_names]': containing,
  }),
  output: certificateSchema,
  list: true,
})

const fieldList = z.union([z.string(), z.array(z.string())]).optional()

export const getCertificate = defineEndpoint({
  ...onCertificate,
  name: 'certificates.get',
  summary:
    'One certificate. With `fields=key` its private key too, which needs write permission and is audited.',
  method: 'GET',
  access: can('read', 'services'),
  query: z.object({ fields: fieldList, 'fields[]': fieldList }),
  output: filesSchema.extend({ key: z.string().nullable().optional() }),
})

export const readPrivateKey = defineEndpoint({
  ...onCertificate,
  name: 'certificates.read-key',
  impersonation: 'refused',
  summary: "Read a certificate's private key",
  method: 'POST',
  action: 'read-key',
  access: can('write', 'services'),
  output: z.object({ key: z.string().nullable() }),
})

/** A team that is limited to chosen sites must name one. */
const forSite = { site_id: idField().optional() }

const pemFields = {
  /** PEM, or DER or PKCS #7 in base64. It may hold the chain and the key too. */
  crt: pemField,
  /** Not needed if the signing request was made here. */
  key: optionalPem.optional(),
  chain_crts: optionalPem.optional(),
  passphrase: z.string().max(1000).optional(),
}

export const importCertificate = defineEndpoint({
  name: 'certificates.import',
  summary: 'Import a certificate with its key and chain',
  method: 'POST',
  path: '/ssl-cert',
  access: can('write', 'services'),
  body: z.object({ ...pemFields, ...forSite }),
  output: filesSchema,
  creates: true,
  rateLimit: { max: 120, seconds: 60 },
})

export const generateRequest = defineEndpoint({
  name: 'certificates.generate-csr',
  summary: 'Make a private key and a signing request',
  method: 'POST',
  path: '/ssl-cert/get-csr-details',
  access: can('write', 'services'),
  body: z.object({
    ...forSite,
    /** A wildcard also gets the domain itself. */
    domain: nameField,
    alt_names: namesField.default([]),
    key_type: z.enum(keyTypes).default('rsa-2048'),
    organization: optionalLine(64).optional(),
    organizational_unit: optionalLine(64).optional(),
    locality: optionalLine(128).optional(),
    state: optionalLine(128).optional(),
    country: z.literal('').or(countryField).optional(),
    email: z.literal('').or(emailField).optional(),
  }),
  output: filesSchema,
  creates: true,
  rateLimit: { max: 30, seconds: 60 },
})

export const importRequest = defineEndpoint({
  ...importCertificate,
  name: 'certificates.import-csr',
  summary: 'Import a signing request. Without its key, the certificate cannot be installed here.',
  action: 'import-csr',
  body: z.object({ csr: pemField, key: pemFields.key, passphrase: pemFields.passphrase, ...forSite }),
})

export const requestDetailsSchema = z
  .object({
    common_name: z.string(),
    alt_names: z.array(z.string()),
    is_wildcard: z.boolean(),
    is_multi_domain: z.boolean(),
    key_type: z.string(),
    key_size: z.int(),
    organization: z.string().nullable(),
    organizational_unit: z.string().nullable(),
    locality: z.string().nullable(),
    state: z.string().nullable(),
    country: z.string().nullable(),
    email: z.string().nullable(),
  })
  .meta({ id: 'SigningRequest' })
export type RequestDetails = z.infer<typeof requestDetailsSchema>

export const decodeRequest = defineEndpoint({
  name: 'certificates.decode-csr',
  summary: 'What a signing request says. Nothing is stored.',
  method: 'POST',
  path: '/ssl-cert/decode-csr',
  effect: 'reads',
  access: can('read', 'services'),
  body: z.object({ csr: pemField }),
  output: requestDetailsSchema,
})

export const getRequestDetails = defineEndpoint({
  ...onCertificate,
  name: 'certificates.csr-details',
  summary: 'A stored signing request, and what stands in the way of ordering a package for it',
  method: 'POST',
  action: 'get-csr-details',
  effect: 'reads',
  access: can('read', 'services'),
  body: z.object({ package_id: idField().optional() }),
  output: requestDetailsSchema.extend({ csr: z.string(), obstacles: z.array(z.string()) }),
})

export const orderCertificate = defineEndpoint({
  ...onCertificate,
  name: 'certificates.order',
  summary: 'Buy a certificate for a signing request. If the authority refuses it, the order is refunded.',
  method: 'POST',
  action: 'order',
  access: can('write', 'orders'),
  body: z.object({
    package_id: idField('Choose a certificate'),
    term: termField.default(12),
    discount_code: optionalLine(50).optional(),
    creditcard_id: idField().optional(),
    /** The total that the buyer saw. If the price differs now, nothing is bought and the answer is 409. */
    expected_total: optionalLine(20).optional(),
  }),
  output: z.object({ order_id: z.int(), service_id: z.int(), invoice_id: z.int(), task: taskSchema }),
  creates: true,
  spendsMoney: true,
})

export const deleteCertificate = defineEndpoint({
  ...onCertificate,
  name: 'certificates.delete',
  summary: 'Delete a certificate that no site uses. An ordered one is no longer billed, and is not refunded.',
  method: 'DELETE',
  access: can('delete', 'services'),
  output: z.null(),
})

export const siteCertificateSchema = certificateSchema
  .pick({
    id: true,
    common_name: true,
    alt_names: true,
    status: true,
    source: true,
    issuer: true,
    key_type: true,
    key_size: true,
  })
  .extend({
    chain: z.string(),
    expired: z.boolean(),
    installed: z.boolean(),
    valid_from: timeSchema.nullable(),
    valid_to: timeSchema.nullable(),
  })
  .meta({ id: 'SiteCertificate' })
export type SiteCertificate = z.infer<typeof siteCertificateSchema>

export const getSiteSsl = defineEndpoint({
  ...onSite('read'),
  name: 'certificates.of-site',
  summary: "A site's certificate, and the account's others that cover one of its domains",
  method: 'GET',
  path: '/api/v1/site/{id}/ssl-cert',
  output: z.object({
    status: z.enum(certificateStatuses),
    force_https: z.boolean(),
    certificate: siteCertificateSchema.nullable(),
    others: z.array(siteCertificateSchema),
  }),
})
export type SiteSsl = z.infer<typeof getSiteSsl.output>
export const getCloudAccountSsl = defineEndpoint({
  ...getSiteSsl,
  name: 'certificates.of-site-legacy',
  path: '/cloud-account/{id}/ssl',
})

export const installCertificate = defineEndpoint({
  ...onSite('write'),
  name: 'certificates.install',
  summary:
    "Install a certificate on a site. It is a stored one, or is imported now. Let's Encrypt is turned off.",
  method: 'POST',
  path: '/api/v1/site/{id}/ssl-cert',
  body: z.object({ ssl_cert_id: idField().optional(), ...pemFields, crt: pemField.optional() }),
  output: changedSiteSchema,
  rateLimit: importCertificate.rateLimit,
})
export const installCloudAccountCertificate = defineEndpoint({
  ...installCertificate,
  name: 'certificates.install-legacy',
  path: '/cloud-account/{id}',
  action: 'install-ssl',
})

export const uninstallCertificate = defineEndpoint({
  ...onSite('write'),
  name: 'certificates.uninstall',
  summary: "Take a site back to plain HTTP. Let's Encrypt is turned off.",
  method: 'DELETE',
  path: '/api/v1/site/{id}/ssl-cert',
  output: changedSiteSchema,
})

export const setForceHttps = defineEndpoint({
  ...uninstallCertificate,
  name: 'certificates.force-https',
  summary: "Choose whether a site's plain HTTP redirects to HTTPS. The app's links follow.",
  method: 'PATCH',
  body: z.object({ force_https: z.boolean() }),
})

export const getLetsEncrypt = defineEndpoint({
  ...onSite('read'),
  name: 'certificates.letsencrypt',
  summary: "Let's Encrypt for a site, and which of its domains are live and on the certificate",
  method: 'GET',
  path: '/api/v1/site/{id}/letsencrypt',
  output: z.object({
    /** The provider has set an authority up. */
    available: z.boolean(),
    is_sandbox: z.boolean(),
    enabled: z.boolean(),
    wildcard: z.boolean(),
    /** Why the last try failed. */
    error: proseSchema.nullable(),
    next_try_at: timeSchema.nullable(),
    renews_at: timeSchema.nullable(),
    domains: z.array(z.object({ domain: z.string(), is_live: z.boolean(), on_certificate: z.boolean() })),
  }),
  rateLimit: { max: 120, seconds: 60 },
})
export type LetsEncrypt = z.infer<typeof getLetsEncrypt.output>

export const setLetsEncrypt = defineEndpoint({
  ...onSite('write'),
  name: 'certificates.set-letsencrypt',
  summary:
    "Turn Let's Encrypt on or off for a site. Turning it on tries at once, and off leaves the certificate installed.",
  method: 'POST',
  path: '/api/v1/site/{id}/letsencrypt',
  body: z.object({
    enabled: z.boolean().default(true),
    /** Also the subdomains of each domain whose DNS is here. It needs the permission to change DNS. */
    wildcard: z.boolean().optional(),
  }),
  output: z.object({ enabled: z.boolean(), wildcard: z.boolean(), task: taskSchema.nullable() }),
  rateLimit: { max: 60, seconds: 3600 },
})
