import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { useWatch, type FieldValues, type Path } from 'react-hook-form'
import * as z from 'zod'
import { expectPurchase } from '#features/analytics/web/index.ts'
import type { Address } from '#features/addresses/contract.ts'
import { estimateOrder, type Estimate } from '#features/orders/contract.ts'
import { ApiError } from '#shared/api/errors.ts'
import { line, optionalLine } from '#shared/fields.ts'
import type { Term } from '#shared/terms.ts'
import { change, queryClient, queryFor } from '#ui/api/queries.ts'
import { useForm, type FormOf } from '#ui/forms/form.tsx'
import { useGo } from '#ui/screens/navigation.ts'
import { useDebounced } from '#ui/use-debounced.ts'
import { domainScreenPath, orderDomain, type DomainPackage, type TldField } from '../contract.ts'
import { useContactsForm, writeContacts, type ContactsForm } from './contact-fields.tsx'
import { t } from './messages.ts'

export interface OrderProps {
  wanted: { name: string; offer: DomainPackage }[]
  type: 'register' | 'transfer'
  addresses: Address[]
}

interface Options {
  term: Term
  addon_ids: number[]
  auth_code: string
  discount_code: string
  tld_data: Record<string, string>
}

export interface DomainOrder {
  contacts: ContactsForm
  options: FormOf<Options>
  fields: TldField[]
  estimate: Estimate | undefined
  /** The estimate is for what is chosen now. */
  isPriced: boolean
  error: Error | null
  pay: (cardId: number | undefined) => Promise<void>
}

/** Puts the server's faults at those of the form's fields that are on the page. */
function placeFaults<Typed extends FieldValues, Checked>(
  form: FormOf<Typed, Checked>,
  faults: Record<string, string>,
): void {
  const own = Object.keys(form.getValues())
  const isShown = (name: string): name is Path<Typed> =>
    own.includes(name.split('.')[0] ?? '') && document.getElementsByName(name).length > 0
  for (const [name, message] of Object.entries(faults))
    if (isShown(name)) form.setError(name, { type: 'server', message }, { shouldFocus: true })
}

export function useOrder({ wanted, type, addresses }: OrderProps): DomainOrder {
  const go = useGo()
  const [flow] = useState(() => crypto.randomUUID())
  const fields = [
    ...new Map(
      wanted.flatMap(({ offer }) => offer.tld_fields.map((field) => [field.name, field] as const)),
    ).values(),
  ]
  const contacts = useContactsForm({
    owner: addresses.find((one) => one.type === 'owner') ?? addresses.find((one) => one.type === 'billing'),
  })
  const options = useForm<Options, Options>(
    z.object({
      term: z.literal([12, 24, 36]),
      addon_ids: z.array(z.int()),
      auth_code: type === 'transfer' ? line(255) : z.string(),
      discount_code: optionalLine(50),
      tld_data: z.object(
        Object.fromEntries(
          fields.map(({ name, required }) => [name, required ? line(200) : optionalLine(200)]),
        ),
      ),
    }),
    {
      term: 12,
      addon_ids: [],
      auth_code: '',
      discount_code: '',
      tld_data: Object.fromEntries(fields.map(({ name }) => [name, ''])),
    },
  )
  const [term, addonIds, typedCode] = useWatch({
    control: options.control,
    name: ['term', 'addon_ids', 'discount_code'],
  })
  const code = useDebounced(typedCode.trim(), 700)
  const items = wanted.map(({ name, offer }) => ({
    package_id: offer.id,
    domain_name: name,
    type,
    term,
    addons: addonIds.filter((id) => offer.addons.some((addon) => addon.id === id)),
  }))
  const pricing = useQuery({
    ...queryFor(estimateOrder, { body: { items, discounts: code ? [code] : [] } }),
    placeholderData: keepPreviousData,
  })

  async function pay(creditcard_id: number | undefined): Promise<void> {
    const checks = [
      await contacts.trigger(undefined, { shouldFocus: true }),
      await options.trigger(undefined, { shouldFocus: true }),
    ]
    if (checks.includes(false)) throw new ApiError(422, 'invalid', t('checkFields'))
    const [domain_name = '', ...more_domains] = wanted.map(({ name }) => name)
    const body = {
      ...options.getValues(),
      domain_name,
      more_domains,
      type,
      contact: writeContacts(contacts.getValues()),
      creditcard_id,
      expected_total: pricing.data?.total,
      _ui_flow_uuid: flow,
    }
    try {
      const { domain_id, order_id } = await change(orderDomain, { body })
      expectPurchase(order_id)
      await go(domainScreenPath(domain_id), { replace: true })
    } catch (error) {
      void queryClient.invalidateQueries()
      if (!(error instanceof ApiError) || !error.fields) throw error
      placeFaults(contacts, error.fields)
      placeFaults(options, error.fields)
      throw new ApiError(error.status, error.code, Object.values(error.fields).join('\n'))
    }
  }
  const isPriced = pricing.isSuccess && !pricing.isPlaceholderData && code === typedCode.trim()
  return { contacts, options, fields, estimate: pricing.data, isPriced, error: pricing.error, pay }
}
