import * as z from 'zod'
import { anyone, staffOnly } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { emailField, line, newPasswordField, optionalLine, wholeNumber } from '#shared/fields.ts'
import { findingSchema } from '#shared/findings.ts'

export const firstRunPath = '/setup'
export const checklistPath = '/staff/setup'

export const isUnclaimed = defineEndpoint({
  name: 'setup.unclaimed',
  summary: 'Whether this portal still waits for its first administrator',
  method: 'GET',
  path: '/api/v1/setup',
  access: anyone,
  output: z.object({ unclaimed: z.boolean() }),
})

export const claimPortal = defineEndpoint({
  name: 'setup.claim',
  summary: 'Become the first administrator and sign in, with the code that `porthole serve` printed',
  method: 'POST',
  path: '/api/v1/setup',
  access: anyone,
  body: z.object({
    code: line(100),
    first_name: line(100),
    last_name: line(100),
    email: emailField,
    password: newPasswordField,
  }),
  output: z.object({ id: z.int() }),
  creates: true,
  rateLimit: { max: 20, seconds: 60 },
})

export const steps = ['brand', 'mail', 'gateway', 'host', 'package'] as const
export type Step = (typeof steps)[number]

const connectionSchema = z.object({
  source: z.enum(['environment', 'sandbox', 'stored']).nullable(),
  /** What is stored, without its secrets. */
  summary: z.string().nullable(),
})
export type ConnectionState = z.infer<typeof connectionSchema>

export const getChecklist = defineEndpoint({
  name: 'setup.checklist',
  summary: 'Which steps of the set-up were taken. It asks no outside system.',
  method: 'GET',
  path: '/api/v1/staff/setup',
  access: staffOnly,
  output: z.object({
    done: z.array(z.enum(steps)),
    public_url: z.string(),
    brand_id: z.int(),
    connections: z.object({ mail: connectionSchema, stripe: connectionSchema, paypal: connectionSchema }),
  }),
})

export const testStep = defineEndpoint({
  name: 'setup.test',
  summary: 'Try one step against the real system. For `mail`, a message goes to the caller.',
  method: 'POST',
  path: '/api/v1/staff/setup/test',
  access: staffOnly,
  body: z.object({ step: z.enum(steps) }),
  output: z.array(findingSchema),
  rateLimit: { max: 30, seconds: 60 },
})

export const diagnosePortal = defineEndpoint({
  name: 'setup.diagnose',
  summary: "What is wrong with this portal, for `porthole doctor`, which proves that it has the portal's key",
  method: 'POST',
  path: '/api/v1/setup/diagnosis',
  effect: 'reads',
  access: anyone,
  body: z.object({ proof: line(100) }),
  output: z.array(findingSchema),
  rateLimit: { max: 20, seconds: 60 },
})

const key = (pattern: RegExp, error: string): z.ZodString => line(300).regex(pattern, error)

export const settingsSchemas = {
  mail: z.object({
    host: line(253).regex(
      /^([a-z\d][a-z\d.-]*|[\da-f]*:[\da-f]*:[\da-f:]*)$/i,
      'Enter a name like smtp.example.com',
    ),
    port: wholeNumber(1, 65_535, 'Must be a port from 1 to 65535'),
    security: z.enum(['starttls', 'tls']).default('starttls'),
    username: optionalLine(300).default(''),
    password: z.string().max(1000, 'Use at most 1000 characters').default(''),
  }),
  stripe: z.object({
    secret_key: key(/^[sr]k_\w+$/, 'Starts with sk_ or rk_'),
    // It is sent to browsers, so a secret key must not pass for it.
    publishable_key: key(/^pk_\w+$/, 'Starts with pk_'),
    webhook_secret: key(/^whsec_\S+$/, 'Starts with whsec_'),
  }),
  paypal: z.object({
    client_id: line(300),
    secret: line(300),
    webhook_id: key(/^[\w-]+$/, 'Use the letters and digits that PayPal shows as the webhook’s id'),
    environment: z.enum(['live', 'sandbox']).default('live'),
  }),
}

const saving = { method: 'PUT', access: staffOnly, fresh: true, output: z.null() } as const
/** Stores it without signing in first, for a system that is down for the moment. */
const untested = { skip_test: z.boolean().default(false) }

export const connectMail = defineEndpoint({
  ...saving,
  name: 'setup.connect-mail',
  summary: 'Sign in to a mail server, and send all mail through it from now on',
  path: '/api/v1/staff/connection/mail',
  body: settingsSchemas.mail.extend(untested),
})

export const connectStripe = defineEndpoint({
  ...saving,
  name: 'setup.connect-stripe',
  summary: 'Try keys at Stripe, and take cards and bank debits with them from now on',
  path: '/api/v1/staff/connection/stripe',
  body: settingsSchemas.stripe
    .extend(untested)
    .refine((keys) => keys.secret_key.includes('_test_') === keys.publishable_key.includes('_test_'), {
      path: ['publishable_key'],
      error: 'One key is for test mode and the other is live. Use two of a kind',
    }),
})

export const connectPaypal = defineEndpoint({
  ...saving,
  name: 'setup.connect-paypal',
  summary: "Try an app's credentials at PayPal, and take payments and pay partners with them from now on",
  path: '/api/v1/staff/connection/paypal',
  body: settingsSchemas.paypal.extend(untested),
})

export const disconnect = defineEndpoint({
  ...saving,
  name: 'setup.disconnect',
  summary: 'Forget a stored connection',
  method: 'DELETE',
  path: '/api/v1/staff/connection',
  query: z.object({ kind: z.enum(['mail', 'stripe', 'paypal']) }),
})
