import type { ReactNode } from 'react'
import { SupportChat } from '#features/chat/web/index.ts'
import { getClient } from '#features/home/contract.ts'
import { telephoneLink } from '#shared/contact-fields.ts'
import { useData } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { Fact, Facts } from '#ui/components/facts.tsx'
import { t } from './messages.ts'

export function TierCard(): ReactNode {
  const { support_tier: tier, pin } = useData(getClient)
  return (
    <Card title={t('tier', { name: tier.name })}>
      <p>{t('responseTime', { count: tier.response_hours })}</p>
      {tier.phone_numbers.length > 0 && (
        <Facts>
          {tier.phone_numbers.map((number) => (
            <Fact key={number} label={t('phone')}>
              <a href={telephoneLink(number)} className="text-accent underline">
                {number}
              </a>
            </Fact>
          ))}
          {pin && (
            <Fact label={t('pin')}>
              <Copyable value={pin} label={t('pin')} />
            </Fact>
          )}
        </Facts>
      )}
      {tier.chat_url && <SupportChat url={tier.chat_url} />}
    </Card>
  )
}
