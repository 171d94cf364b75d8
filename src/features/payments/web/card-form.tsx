import { Lock } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import * as z from 'zod'
import { companySettings } from '#features/brands/web/index.ts'
import { change } from '#ui/api/queries.ts'
import { Badge } from '#ui/components/badge.tsx'
import { Choices } from '#ui/components/choices.tsx'
import { CheckboxField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useRefusal, useSession } from '#ui/session.ts'
import { addCreditCard, typedCardSchema, type PaymentMethod } from '../contract.ts'
import { cardExpiry } from './cards.ts'
import { t } from './messages.ts'
import { SandboxCards } from './sandbox-cards.tsx'
import { StripeFields } from './stripe-fields.tsx'

export interface CardFormProps {
  /** As it is shown, with its currency. */
  amount: string
  /** A new card is put on file first. There is no id for a member who may not see cards: the primary one pays. */
  onPay: (cardId: number | undefined, only?: 'credit') => Promise<unknown>
  disabledReason?: string | undefined
  /** Start on the new card, as after a decline. */
  preferNewCard?: boolean
  /** In place of "Pay …". */
  submit?: string
  cards: PaymentMethod[] | null
  stripeKey: string | null | undefined
  /** Offers a bank transfer beside the cards. */
  transfer?: { isDefault: boolean; onChoose: () => Promise<unknown> } | undefined
}

/** With a card on file, what is typed in the card's fields does not count. */
const noNewCard = z.custom<z.input<typeof typedCardSchema>>().transform(() => ({ number: null }))

export function CardForm({
  stripeKey,
  submit,
  cards,
  amount,
  onPay,
  disabledReason,
  preferNewCard,
  transfer,
}: CardFormProps): ReactNode {
  const cannotAdd = useRefusal(addCreditCard)
  const usable = cards?.filter((card) => !card.is_expired) ?? []
  const [choice, setChoice] = useState<number | 'new' | 'transfer' | undefined>(() => {
    if (transfer?.isDefault) return 'transfer'
    const onFile = usable.find((card) => card.is_default) ?? usable[0]
    if (cannotAdd || cards === null) return onFile?.id
    return preferNewCard ? 'new' : (onFile?.id ?? 'new')
  })
  const schema = choice === 'new' ? typedCardSchema : noNewCard
  const form = useForm<z.input<typeof typedCardSchema>, z.output<typeof schema>>(schema, {
    name: useSession()?.name ?? '',
    number: '',
    expiration: '',
    cvv: '',
    // Otherwise renewals would go to the only other card, which has just failed.
    make_primary: preferNewCard === true && cards?.length === 1,
  })

  const pay = async (card: z.output<typeof schema>): Promise<unknown> => {
    if (choice === 'transfer') return transfer?.onChoose()
    if (card.number === null) return onPay(choice === 'new' ? undefined : choice)
    const { id } = await change(addCreditCard, { body: card })
    // If the payment is refused now, the next try must not put the card on file again.
    setChoice(id)
    form.reset()
    return onPay(id)
  }

  const fillSandboxCard = (number: string): void => {
    form.setValue('number', number, { shouldValidate: true })
    form.setValue('expiration', `12/${new Date().getFullYear() + 10}`, { shouldValidate: true })
    form.setValue('cvv', '123', { shouldValidate: true })
  }

  const onFile = (cards ?? []).map((card) => ({
    value: card.id,
    title: card.identity,
    detail: card.expiration ? cardExpiry(card) : card.name,
    aside: card.is_default && <Badge>{t('card.primary')}</Badge>,
    disabledReason: card.is_expired ? cardExpiry(card) : undefined,
  }))

  const byTransfer = transfer
    ? [{ value: 'transfer' as const, title: t('info.transfer'), detail: t('form.transferText') }]
    : []
  const label = submit ?? t(choice === 'transfer' ? 'form.order' : 'form.pay', { amount })
  const hostedKey = choice === 'new' && !disabledReason ? stripeKey : null
  return (
    <Form form={form} guarded={false} onSubmit={pay}>
      {onFile.length + byTransfer.length > 0 && (
        <Choices<typeof choice>
          legend={t('form.payWith')}
          value={choice}
          choices={[
            ...onFile,
            { value: 'new', title: t('form.newCard'), disabledReason: cannotAdd },
            ...byTransfer,
          ]}
          onChange={(next) => {
            setChoice(next)
            form.clearErrors()
          }}
        />
      )}
      {hostedKey && (
        <StripeFields publishableKey={hostedKey} type="creditcard" submit={label} onSaved={onPay} />
      )}
      {choice === 'new' && !stripeKey && (
        <>
          {companySettings().sandbox_payments && <SandboxCards onChoose={fillSandboxCard} />}
          <TextField form={form} name="name" label={t('form.name')} autoComplete="cc-name" />
          <TextField
            form={form}
            name="number"
            label={t('form.number')}
            mono
            inputMode="numeric"
            autoComplete="cc-number"
          />
          <FieldRow>
            <TextField
              form={form}
              name="expiration"
              label={t('form.expiry')}
              mono
              placeholder={t('form.expiryFormat')}
              autoComplete="cc-exp"
            />
            <TextField
              form={form}
              name="cvv"
              label={t('form.cvv')}
              mono
              inputMode="numeric"
              autoComplete="cc-csc"
            />
          </FieldRow>
          {onFile.length > 0 && <CheckboxField form={form} name="make_primary" label={t('form.primary')} />}
        </>
      )}
      {!hostedKey && <FormActions submit={label} icon={Lock} disabledReason={disabledReason} wide />}
    </Form>
  )
}
