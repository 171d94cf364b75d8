import { readFileSync } from 'node:fs'
import { createSecureContext } from 'node:tls'
import * as z from 'zod'
import type { EppSettings } from '#adapters/epp/index.ts'
import { StartupError } from '#platform/startup-error.ts'
import { wholeNumber } from '#shared/fields.ts'

export const eppVariables = {
  EPP_HOST: z
    .string()
    .regex(/^[\w.-]+$/, 'Write it like epp.example.com, without a port')
    .optional(),
  EPP_PORT: wholeNumber(1, 65_535, 'Must be a port from 1 to 65535').default(700),
  EPP_CLIENT_ID: z.string().optional(),
  EPP_PASSWORD: z.string().optional(),
  EPP_CERT_FILE: z.string().optional(),
  EPP_KEY_FILE: z.string().optional(),
  EPP_CA_FILE: z.string().optional(),
}

export function readEppSettings(values: z.output<z.ZodObject<typeof eppVariables>>): EppSettings | undefined {
  const { EPP_HOST: host, EPP_PORT: port, EPP_CLIENT_ID: clientId, EPP_PASSWORD: password } = values
  if (!host) return undefined
  if (!clientId || !password) throw new StartupError('EPP_HOST needs EPP_CLIENT_ID and EPP_PASSWORD.')
  if (!values.EPP_CERT_FILE !== !values.EPP_KEY_FILE)
    throw new StartupError('EPP_CERT_FILE and EPP_KEY_FILE go together.')
  function read(name: `EPP_${'CERT' | 'KEY' | 'CA'}_FILE`): string | undefined {
    const path = values[name]
    try {
      return path && readFileSync(path, 'utf8')
    } catch {
      throw new StartupError(`The file in ${name} cannot be read.`)
    }
  }
  const files = { cert: read('EPP_CERT_FILE'), key: read('EPP_KEY_FILE'), ca: read('EPP_CA_FILE') }
  try {
    createSecureContext(files)
  } catch {
    throw new StartupError(
      'EPP_CERT_FILE and EPP_KEY_FILE must hold a certificate and its unencrypted key, as PEM.',
    )
  }
  return { host, port, clientId, password, ...files }
}
