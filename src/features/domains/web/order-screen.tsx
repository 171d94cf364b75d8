import { Globe } from 'lucide-react'
import type { ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import { PaymentForm } from '#features/payments/web/index.ts'
import { largestPageSize } from '#shared/api/list-query.ts'
import { readDomain } from '#shared/domain-name.ts'
import { formatMoney } from '#shared/money.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { messageOf } from '#ui/api/send.ts'
import { Alert } from '#ui/components/alert.tsx'
import { ButtonLink } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { ChoiceCard, Segments } from '#ui/components/choices.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Columns, PageHeader } from '#ui/components/page.tsx'
import { Loading } from '#ui/components/spinner.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import type { Place } from '#ui/screens/screen.ts'
import { listDomainPackages } from '../contract.ts'
import { readCart } from './cart.ts'
import { ContactFields } from './contact-fields.tsx'
import { t } from './messages.ts'
import { Price } from './price.tsx'
import { useAddresses } from './use-addresses.ts'
import { useOrder, type DomainOrder, type OrderProps } from './use-order.ts'

const allPackages = { query: { pageSize: largestPageSize } }

function Options({
  wanted,
  type,
  order: { options: form, fields },
}: OrderProps & { order: DomainOrder }): ReactNode {
  const [term, addonIds] = useWatch({ control: form.control, name: ['term', 'addon_ids'] })
  const addons = new Map(
    wanted.flatMap(({ offer }) => offer.addons.map((addon) => [addon.id, addon] as const)),
  )
  return (
    <Card title={t('options')}>
      {type === 'transfer' ? (
        <TextField
          form={form}
          name="auth_code"
          label={t('authCode')}
          hint={t('authCodeHint')}
          autoComplete="off"
          mono
        />
      ) : (
        <Segments
          legend={t('term')}
          value={term}
          onChange={(value) => form.setValue('term', value)}
          choices={([12, 24, 36] as const).map((value) => ({
            value,
            title: t('years', { count: value / 12 }),
          }))}
        />
      )}
      {fields.map(({ name, label, required, options }) => {
        const field = { form, name: `tld_data.${name}`, label, optional: !required } as const
        if (options.length === 0) return <TextField key={name} {...field} />
        return <SelectField key={name} {...field} options={[{ value: '', label: t('choose') }, ...options]} />
      })}
      {[...addons.values()].map(({ id, name, description, annual_fee, currency }) => (
        <ChoiceCard
          key={id}
          type="checkbox"
          title={name}
          detail={description}
          aside={t('perYear', { amount: formatMoney(annual_fee, currency) })}
          checked={addonIds.includes(id)}
          onChange={(isOn) =>
            form.setValue('addon_ids', isOn ? [...addonIds, id] : addonIds.filter((one) => one !== id))
          }
        />
      ))}
    </Card>
  )
}

function OrderForm(props: OrderProps): ReactNode {
  const order = useOrder(props)
  const { estimate, error } = order
  const aside = (
    <>
      <Card title={t('summary')}>
        {estimate && (
          <>
            <Price preview={estimate} />
            <p className="text-sm text-muted">
              {t('renewsAt', { amount: formatMoney(estimate.renewal_total, estimate.currency) })}
            </p>
          </>
        )}
        {error && <Alert tone="danger">{messageOf(error).replace(/^discounts: /, '')}</Alert>}
        <TextField form={order.options} name="discount_code" label={t('discountCode')} optional mono />
      </Card>
      <Card title={t('payment')}>
        <PaymentForm
          due={estimate}
          offersTransfer
          disabledReason={order.isPriced ? undefined : t('noTotal')}
          onPay={order.pay}
        />
      </Card>
    </>
  )
  return (
    <Columns aside={aside}>
      <Options {...props} order={order} />
      <Card title={t('owner')} description={t('contactsText')}>
        <ContactFields form={order.contacts} addresses={props.addresses} />
      </Card>
    </Columns>
  )
}

export default function OrderScreen({ search }: Place): ReactNode {
  const offers = useData(listDomainPackages, allPackages).items
  const addresses = useAddresses()
  const type = search.type === 'transfer' ? 'transfer' : 'register'
  const wanted = readCart(search.names).flatMap((name) => {
    const offer = offers.find(({ tld }) => tld === readDomain(name)?.replace(/^[^.]+\./, ''))
    return offer ? [{ name, offer }] : []
  })
  if (wanted.length === 0)
    return (
      <>
        <PageHeader title={t('chosen')} />
        <EmptyState
          icon={Globe}
          title={t('noNames')}
          text={t('noneText')}
          action={<ButtonLink to="/domains/search">{t('find')}</ButtonLink>}
        />
      </>
    )
  const names = wanted.map(({ name }) => name).join(', ')
  return (
    <>
      <PageHeader title={t(`${type}Title`, { names })} description={t(`${type}Text`)} />
      {addresses ? (
        <OrderForm key={type + names} wanted={wanted} type={type} addresses={addresses} />
      ) : (
        <Loading />
      )}
    </>
  )
}

OrderScreen.prefetch = () => prefetch(listDomainPackages, allPackages)
