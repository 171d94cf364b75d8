import { useState, type ReactNode } from 'react'
import { defineMessages } from '#shared/messages.ts'
import { formatMoney } from '#shared/money.ts'
import { change, useData } from '#ui/api/queries.ts'
import { Badge } from '#ui/components/badge.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { useRefusal } from '#ui/session.ts'
import { addSiteAddon, featureClasses, listSiteAddons, removeSiteAddon, type SiteAddon } from '../contract.ts'
import { AddonPriceDialog } from './price-dialog.tsx'

const t = defineMessages('site-addons', {
  en: {
    title: 'Add-ons',
    text: 'Billed with this site’s plan. Our team starts on one as soon as you add it.',
    price_one: '{{amount}} a month',
    price_other: '{{amount}} for {{count}} months',
    active: 'Active',
    add: 'Add {{name}}',
    remove: 'Remove {{name}}',
  },
})

/** "$5.00 a month" */
export function addonPrice({
  term_fee,
  currency,
  term,
}: Pick<SiteAddon, 'term_fee' | 'currency' | 'term'>): string {
  return t('price', { amount: formatMoney(term_fee, currency), count: term })
}

export function AddonsCard({ siteId: id }: { siteId: number }): ReactNode {
  const addons = useData(listSiteAddons, { params: { id } }).filter(
    (one) => !featureClasses.includes(one.class_type),
  )
  const asking = useOpenForm('addon')
  const refusal = useRefusal(addSiteAddon)
  const chosen = addons.find((addon) => String(addon.id) === asking.value)
  const label = (addon: SiteAddon): string => t(addon.qty > 0 ? 'remove' : 'add', addon)
  if (addons.length === 0) return null
  return (
    <Card title={t('title')} description={t('text')} flush>
      <Rows>
        {addons.map((addon) => (
          <Row key={addon.id} title={addon.name} detail={`${addonPrice(addon)} · ${addon.description}`}>
            {addon.qty > 0 && <Badge>{t('active')}</Badge>}
            <Button size="small" disabledReason={refusal} onClick={() => asking.open(addon.id)}>
              {label(addon)}
            </Button>
          </Row>
        ))}
      </Rows>
      {chosen && (
        <Change key={chosen.id} siteId={id} addon={chosen} label={label(chosen)} onClose={asking.close} />
      )}
    </Card>
  )
}

function Change(props: { siteId: number; addon: SiteAddon; label: string; onClose: () => void }): ReactNode {
  // As it was on opening: the list is fetched again before the dialog closes.
  const [{ siteId: id, addon, label }] = useState(props)
  const confirm = (expected_total: string): Promise<unknown> =>
    addon.qty > 0
      ? change(removeSiteAddon, { params: { id, addonId: addon.id } })
      : change(addSiteAddon, { params: { id }, body: { addon_id: addon.id, expected_total } })
  return (
    <AddonPriceDialog
      siteId={id}
      addonId={addon.id}
      quantity={addon.qty > 0 ? 0 : 1}
      title={label}
      description={addon.description}
      submit={label}
      onConfirm={confirm}
      onClose={props.onClose}
    />
  )
}
