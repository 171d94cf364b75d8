import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { siteScreenPath } from '#features/sites/contract.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { StatusBadge } from '#ui/components/badge.tsx'
import { Card } from '#ui/components/card.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { createStagingEnvironment, listStagingEnvironments } from '../contract.ts'
import { useEnrolledRefusal } from './enrolment.ts'
import { t } from './messages.ts'

export default function StagingScreen({ id }: Place): ReactNode {
  const params = { id }
  const pairs = useData(listStagingEnvironments, { params })
  const refusal = useEnrolledRefusal(createStagingEnvironment, id)
  return (
    <Card title={t('staging')} description={t('stagingText')} flush>
      {pairs.length === 0 && <p className="p-4 text-muted sm:px-5">{t('noSites')}</p>}
      <Rows>
        {pairs.map(({ site, staging }) =>
          staging ? (
            <Row
              key={site.id}
              title={staging.nickname}
              detail={t('copyOf', { site: site.nickname, domain: staging.domain })}
              to={siteScreenPath(staging.id)}
            >
              <StatusBadge status={staging.state} />
            </Row>
          ) : (
            <Row key={site.id} title={site.nickname} detail={t('noCopy')}>
              <ActionButton
                size="small"
                icon={Plus}
                aria-label={t('createNamed', { site: site.nickname })}
                disabledReason={refusal}
                action={() => change(createStagingEnvironment, { params, body: { site_id: site.id } })}
              >
                {t('create')}
              </ActionButton>
            </Row>
          ),
        )}
      </Rows>
    </Card>
  )
}

StagingScreen.prefetch = ({ id }: Visit) => prefetch(listStagingEnvironments, { params: { id } })
