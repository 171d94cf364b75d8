import * as z from 'zod'
import { anyMember, can, evenUnverified } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { listQuery } from '#shared/api/list-query.ts'
import { idParams, line, proseSchema } from '#shared/fields.ts'
import { cardNumberField, expiryField, securityCodeField } from './card-fields.ts'

export const methodKinds = ['creditcard', 'paypal', 'ach'] as const
/** Renewals are charged to the primary method of the account's type. With `transfer`, nothing is charged. */
export const paymentTypes = [...methodKinds, 'transfer'] as const
export type PaymentType = (typeof paymentTypes)[number]

export const paymentMethodSchema = z
  .object({
    id: z.int(),
    paymentType: z.enum(methodKinds),
    /** Such as "Visa ending 4242". */
    identity: proseSchema,
    name: z.string(),
    /** Among the methods of its kind. */
    is_primary: z.boolean(),
    /** Renewals are charged to it. */
    is_default: z.boolean(),
    is_expired: z.boolean(),
    /** The 15th of a card's month of expiry, in seconds. The card is good to the end of that month. */
    expiration: z.int().nullable(),
  })
  .meta({ id: 'PaymentMethod' })
export type PaymentMethod = z.infer<typeof paymentMethodSchema>

export const creditCardSchema = paymentMethodSchema
  .extend({
    /** Masked, but for the last four digits. */
    number: z.string(),
    /** `visa`, `mastercard`, `amex`, `discover` or another brand. */
    type: z.string(),
  })
  .meta({ id: 'CreditCard' })

const bankAccountSchema = paymentMethodSchema
  .extend({
    type: z.literal('ACH'),
    /** Masked, but for the last four digits. */
    account_number: z.string(),
    routing_number: z.string(),
    account_type: z.string(),
    bank_name: z.string(),
    name_on_account: z.string(),
    has_transactions: z.boolean(),
    /** 1 for the primary account, and 2 for the others. */
    priority: z.int(),
  })
  .meta({ id: 'BankAccount' })

export type CreditCard = z.infer<typeof creditCardSchema>

export const setupToken = line(1000)

const reads = evenUnverified(can('read', 'creditcards'))
const writes = evenUnverified(can('write', 'creditcards'))
const listing = { method: 'GET', access: reads, query: listQuery(['id'], {}), list: true } as const
const adding = { method: 'POST', access: writes, creates: true, rateLimit: { max: 30, seconds: 60 } } as const
const one = { owner: { param: 'id', table: 'payment_methods' }, params: idParams } as const
const removing = { ...one, method: 'DELETE', access: can('delete', 'creditcards'), output: z.null() } as const
/** An account's first method is its default whatever this says. */
const make_primary = z.boolean().default(false)
const fromSetup = z.object({ token: setupToken, make_primary })

export const getPaymentOptions = defineEndpoint({
  name: 'payments.options',
  summary: 'The ways in which this account can pay',
  method: 'GET',
  path: '/api/v1/payment-options',
  access: anyMember,
  output: z.object({
    payment_type: z.enum(paymentTypes),
    types: z.array(z.enum(paymentTypes)),
    /** Set where cards and bank accounts are entered in Stripe's own fields. */
    stripe_key: z.string().nullable(),
    transfer_instructions: z.string().nullable(),
  }),
})

export const changePaymentType = defineEndpoint({
  name: 'payments.change-type',
  summary: 'Choose how renewals are paid',
  method: 'POST',
  path: '/client/{id}',
  action: 'change-payment-type',
  access: can('write', 'creditcards'),
  owner: 'unowned',
  params: idParams,
  body: z.object({ payment_type: z.enum(paymentTypes) }),
  output: z.object({ id: z.int(), payment_type: z.enum(paymentTypes) }),
})

export const listPaymentMethods = defineEndpoint({
  ...listing,
  name: 'payments.methods',
  summary: 'Cards, PayPal agreements and bank accounts, newest first',
  path: '/api/v1/payment-method',
  output: paymentMethodSchema,
})

const setupSchema = z.object({
  /** Send it back once the customer has finished with the gateway. */
  token: z.string(),
  /** For the gateway's hosted fields. */
  client_secret: z.string().nullable(),
  /** The gateway's page, where the customer agrees. */
  approval_url: z.string().nullable(),
})
export type MethodSetup = z.infer<typeof setupSchema>

export const beginMethodSetup = defineEndpoint({
  ...adding,
  name: 'payments.begin-setup',
  summary: 'Begin to put a method on file with the gateway',
  path: '/api/v1/payment-method/token',
  body: z.object({ type: z.enum(methodKinds) }),
  output: setupSchema,
})

export const makeMethodDefault = defineEndpoint({
  ...one,
  name: 'payments.make-default',
  summary: 'Charge renewals to this method',
  method: 'POST',
  path: '/api/v1/payment-method/{id}/default',
  access: writes,
  output: paymentMethodSchema,
})

export const removePaymentMethod = defineEndpoint({
  ...removing,
  name: 'payments.remove-method',
  summary: 'Remove a method of any kind',
  path: '/api/v1/payment-method/{id}',
})

export const listCreditCards = defineEndpoint({
  ...listing,
  name: 'payments.cards',
  summary: 'Cards on file, newest first',
  path: '/creditcard',
  output: creditCardSchema,
})

export const typedCardSchema = z.object({
  name: line(100),
  number: cardNumberField,
  cvv: securityCodeField,
  expiration: expiryField,
  make_primary,
})

export const addCreditCard = defineEndpoint({
  ...adding,
  name: 'payments.add-card',
  summary:
    "Put a card on file, by the `token` of the gateway's fields, or by its number where that is allowed",
  path: '/creditcard',
  body: typedCardSchema.partial().extend({ token: setupToken.optional(), make_primary }),
  output: creditCardSchema,
})

const oneCard = { ...one, path: '/creditcard/{id}', output: creditCardSchema } as const

export const getCreditCard = defineEndpoint({
  ...oneCard,
  name: 'payments.card',
  summary: 'One card',
  method: 'GET',
  access: reads,
})

export const editCreditCard = defineEndpoint({
  ...oneCard,
  name: 'payments.edit-card',
  summary: "Change a card's name or expiry",
  method: 'PATCH',
  access: writes,
  body: z.object({ name: line(100).optional(), expiration: expiryField.optional(), make_primary }),
})

export const makeCardPrimary = defineEndpoint({
  ...oneCard,
  name: 'payments.make-card-primary',
  summary: 'Charge renewals to this card',
  method: 'POST',
  action: 'make-primary',
  access: writes,
})

export const removeCreditCard = defineEndpoint({
  ...removing,
  name: 'payments.remove-card',
  summary: 'Remove a card',
  path: '/creditcard/{id}',
})

const agreements = { path: '/api/v1/paypal-account', output: paymentMethodSchema } as const
const oneAgreement = { ...one, path: '/api/v1/paypal-account/{id}', output: paymentMethodSchema } as const

export const listAgreements = defineEndpoint({
  ...listing,
  ...agreements,
  name: 'payments.agreements',
  summary: 'PayPal agreements on file',
})

export const beginAgreement = defineEndpoint({
  ...adding,
  name: 'payments.begin-agreement',
  summary: 'Get the client token, and the PayPal page on which the customer agrees',
  path: '/api/v1/paypal-account/token',
  output: setupSchema,
})

export const addAgreement = defineEndpoint({
  ...adding,
  ...agreements,
  name: 'payments.add-agreement',
  summary: 'Put on file an agreement that the customer has approved',
  body: fromSetup,
})

export const getAgreement = defineEndpoint({
  ...oneAgreement,
  name: 'payments.agreement',
  summary: 'One agreement',
  method: 'GET',
  access: reads,
})

export const editAgreement = defineEndpoint({
  ...oneAgreement,
  name: 'payments.edit-agreement',
  summary: 'Rename an agreement, or make it the default',
  method: 'PATCH',
  access: writes,
  body: z.object({ name: line(100).optional(), make_primary }),
})

export const removeAgreement = defineEndpoint({
  ...removing,
  name: 'payments.remove-agreement',
  summary: 'End an agreement',
  path: oneAgreement.path,
})

const bankAccounts = { path: '/api/v1/ach', output: bankAccountSchema } as const

export const listBankAccounts = defineEndpoint({
  ...listing,
  ...bankAccounts,
  name: 'payments.bank-accounts',
  summary: 'Bank accounts on file',
})

export const addBankAccount = defineEndpoint({
  ...adding,
  ...bankAccounts,
  name: 'payments.add-bank-account',
  summary: "Put on file a US bank account that was linked in the gateway's fields",
  body: fromSetup,
})

export const paymentInfoPath = '/billing/payment-info'
