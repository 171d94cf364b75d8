import { Forward, Inbox, Reply } from 'lucide-react'
import type { ReactNode } from 'react'
import { prefetch, useData } from '#ui/api/queries.ts'
import { UsageBar } from '#ui/components/usage-bar.tsx'
import { formatBytes } from '#ui/format.ts'
import type { Place, Visit } from '#ui/screens/screen.ts'
import * as api from '../contract.ts'
import { AddressCard } from './address-card.tsx'
import { AliasForm, BoxForm, ResponderForm } from './address-forms.tsx'
import { t } from './messages.ts'
import { RecordsCard } from './records-card.tsx'
import { DeliveryCard, ProgramsCard } from './settings-cards.tsx'

function Use({ box: { used_bytes: used, quota_bytes: limit } }: { box: api.Box }): ReactNode {
  if (used === null) return <span className="text-muted">{t('unmeasured')}</span>
  if (limit === null) return t('usedUnlimited', { used: formatBytes(used) })
  return (
    <div className="max-w-64 py-1">
      <UsageBar label={t('used')} used={used} limit={limit} format={formatBytes} />
    </div>
  )
}

const brief = (text: string): ReactNode => (
  <span className="block max-w-28 truncate @md:max-w-56 @3xl:max-w-96">{text}</span>
)

export default function EmailScreen({ id }: Place): ReactNode {
  const input = { params: { id } }
  const { domain, obstacle } = useData(api.getMailSettings, input)
  const place = { id, domain, obstacle }
  return (
    <>
      <AddressCard
        place={place}
        kind="box"
        icon={Inbox}
        rows={useData(api.listBoxes, input)}
        column={{ title: t('use'), cell: (box) => <Use box={box} /> }}
        form={BoxForm}
      />
      <AddressCard
        place={place}
        kind="alias"
        icon={Forward}
        rows={useData(api.listAliases, input)}
        column={{ title: t('members'), cell: ({ members }) => brief(members.join(', ')) }}
        form={AliasForm}
      />
      <AddressCard
        place={place}
        kind="responder"
        icon={Reply}
        rows={useData(api.listResponders, input)}
        column={{ title: t('response'), cell: ({ response }) => brief(response) }}
        form={ResponderForm}
      />
      <div className="grid grid-cols-1 items-start gap-6 @3xl:grid-cols-2">
        <ProgramsCard id={id} />
        <DeliveryCard id={id} />
      </div>
      <RecordsCard id={id} />
    </>
  )
}

EmailScreen.prefetch = ({ id }: Visit) =>
  Promise.all(
    [api.getMailSettings, api.listBoxes, api.listAliases, api.listResponders, api.listMailRecords].map(
      (endpoint) => prefetch(endpoint, { params: { id } }),
    ),
  )
