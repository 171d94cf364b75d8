import * as z from 'zod'
import type { PaypalSettings } from '#adapters/paypal/connection.ts'
import type { StripeSettings } from '#adapters/stripe/index.ts'
import { StartupError } from '#platform/startup-error.ts'

export const gatewayVariables = {
  PORTHOLE_GATEWAY: z.enum(['sandbox', 'stripe']).optional(),
  PORTHOLE_CARD_NUMBERS: z.enum(['on', 'off']).default('off'),
  STRIPE_SECRET_KEY: z
    .string()
    .regex(/^[sr]k_/, 'Starts with sk_ or rk_')
    .optional(),
  // It is sent to browsers, so a secret key must not pass for it.
  STRIPE_PUBLISHABLE_KEY: z.string().regex(/^pk_/, 'Starts with pk_').optional(),
  STRIPE_WEBHOOK_SECRET: z
    .string()
    .regex(/^whsec_/, 'Starts with whsec_')
    .optional(),
  STRIPE_API_URL: z.url({ protocol: /^https?$/, error: 'Write it like http://127.0.0.1:12111' }).optional(),
  PAYPAL_CLIENT_ID: z.string().optional(),
  PAYPAL_SECRET: z.string().optional(),
  PAYPAL_WEBHOOK_ID: z.string().optional(),
  PAYPAL_ENVIRONMENT: z.enum(['live', 'sandbox']).default('live'),
}

export interface GatewayConfig {
  gateway: 'sandbox' | 'stripe' | undefined
  stripe?: StripeSettings | undefined
  paypal?: PaypalSettings | undefined
}

export function readGateways(values: z.output<z.ZodObject<typeof gatewayVariables>>): GatewayConfig {
  function needed(name: keyof typeof gatewayVariables): string {
    const value = values[name]
    if (!value) throw new StartupError(`The configuration is not valid.\n  ${name}: This gateway needs it`)
    return value
  }
  const stripe = (): StripeSettings => ({
    secretKey: needed('STRIPE_SECRET_KEY'),
    publishableKey: needed('STRIPE_PUBLISHABLE_KEY'),
    webhookSecret: needed('STRIPE_WEBHOOK_SECRET'),
    takesCardNumbers: values.PORTHOLE_CARD_NUMBERS === 'on',
    origin: values.STRIPE_API_URL,
  })
  const paypal = (): PaypalSettings => ({
    clientId: needed('PAYPAL_CLIENT_ID'),
    secret: needed('PAYPAL_SECRET'),
    webhookId: needed('PAYPAL_WEBHOOK_ID'),
    environment: values.PAYPAL_ENVIRONMENT,
  })
  return {
    gateway: values.PORTHOLE_GATEWAY,
    stripe: values.PORTHOLE_GATEWAY === 'stripe' ? stripe() : undefined,
    paypal: values.PAYPAL_CLIENT_ID ? paypal() : undefined,
  }
}
