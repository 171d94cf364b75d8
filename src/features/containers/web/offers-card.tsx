import { useState, type ReactNode } from 'react'
import { addonPrice, AddonPriceDialog } from '#features/site-addons/web/index.ts'
import { change, useData } from '#ui/api/queries.ts'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { useRefusal } from '#ui/session.ts'
import { addContainer, listContainerTypes, type OfferedType } from '../contract.ts'
import { t } from './messages.ts'

function AddDialog(props: { id: number; type: OfferedType; onClose: () => void }): ReactNode {
  // As it was on opening: the list is fetched again before the dialog closes.
  const [{ id, type }] = useState(props)
  const title = t('add', { name: type.name })
  return (
    <AddonPriceDialog
      siteId={id}
      addonId={type.id}
      quantity={type.qty + 1}
      title={title}
      description={t('offersText')}
      submit={title}
      onConfirm={(expected_total) =>
        change(addContainer, { params: { id }, body: { type_id: type.id, expected_total } })
      }
      onClose={props.onClose}
    />
  )
}

export function OffersCard({ id }: { id: number }): ReactNode {
  const types = useData(listContainerTypes, { params: { id } })
  const [adding, refusal] = [useOpenForm('add'), useRefusal(addContainer)]
  const chosen = types.find((type) => String(type.id) === adding.value)
  return (
    <Card title={t('offers')} description={t(types.length > 0 ? 'offersText' : 'noOffers')} flush>
      <Rows>
        {types.map((type) => (
          <Row
            key={type.id}
            title={`${type.name} ${type.version_label}`}
            detail={`${addonPrice(type)} · ${type.description}`}
          >
            <Button size="small" disabledReason={refusal} onClick={() => adding.open(type.id)}>
              {t('add', { name: type.name })}
            </Button>
          </Row>
        ))}
      </Rows>
      {chosen && <AddDialog key={chosen.id} id={id} type={chosen} onClose={adding.close} />}
    </Card>
  )
}
