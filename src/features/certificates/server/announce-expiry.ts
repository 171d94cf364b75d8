import { sql } from 'kysely'
import { notifyClient } from '#features/notifications/server/index.ts'
import { siteScreenPath } from '#features/sites/contract.ts'
import { defineSchedule } from '#platform/jobs/job.ts'
import { dateOf, formatCalendarDate } from '#shared/calendar.ts'
import { defineMessages, type Values } from '#shared/messages.ts'

const t = defineMessages('certificate-mail', {
  en: {
    subject: 'The certificate of {{name}} expires on {{date}}',
    text: 'The certificate that {{site}} uses for {{name}} expires on {{date}}, and has not been renewed. After that, browsers will warn its visitors.\n\nSee what it needs: {{link}}',
  },
})

/** Once for each certificate in use, two weeks ahead. One that renews by itself gets that far only if renewing fails. */
export const announceExpiry = defineSchedule({
  name: 'certificates.announce-expiry',
  everyMinutes: 1440,
  run: ({ transact }) =>
    transact(async (work) => {
      const { rows } = await sql<{
        id: number
        client_id: number
        brand_id: number
        nickname: string
        common_name: string
        valid_to: Date
      }>`
        with ending as (
          update certificates set expiry_announced = true
          where not expiry_announced and id in (select certificate_id from sites)
            and valid_to - least(interval '14 days', (valid_to - valid_from) / 6) <= ${work.now}
          returning id, common_name, valid_to)
        select sites.id, sites.client_id, brand_id, sites.nickname, common_name, valid_to
        from ending join sites on certificate_id = ending.id join services on services.id = sites.service_id`.execute(
        work.db,
      )
      for (const row of rows) {
        const values = (): Values => ({
          name: row.common_name,
          site: row.nickname,
          date: formatCalendarDate(dateOf(row.valid_to)),
        })
        const audience = {
          clientId: row.client_id,
          brandId: row.brand_id,
          about: 'services',
          siteId: row.id,
        } as const
        await notifyClient(work, audience, ({ link }) => ({
          subject: t('subject', values()),
          text: t('text', { ...values(), link: link(`${siteScreenPath(row.id)}/ssl`) }),
        }))
      }
    }),
})
