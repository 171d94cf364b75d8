import { notifyClient } from '#features/notifications/server/index.ts'
import type { Work } from '#platform/work.ts'
import { formatCalendarDate } from '#shared/calendar.ts'
import { prose } from '#shared/language.ts'
import { defineMessages, type Values } from '#shared/messages.ts'
import { domainScreenPath } from '../contract.ts'
import { loadDomain } from './domain-rows.ts'

const t = defineMessages('domain-mail', {
  en: {
    registeredSubject: '{{name}} is registered',
    registered: '{{name}} is yours until {{date}}. You can now point it at a site.',
    arrivedSubject: '{{name}} has been transferred to us',
    arrived: '{{name}} is now with us, and runs until {{date}}. Its name servers have not changed.',
    rejectedSubject: 'The transfer of {{name}} was rejected',
    rejected: 'Its present registrar did not release {{name}}. What you paid is refunded.',
    renewedSubject: '{{name}} is renewed',
    renewed: '{{name}} now runs until {{date}}.',
    notRenewedSubject: '{{name}} could not be renewed',
    notRenewed:
      '{{problem}}\n\nWhat you paid is refunded, and automatic renewal is now off. {{name}} expires on {{date}}: renew it by hand, or ask support.',
    upcomingSubject: '{{name}} renews soon',
    upcoming:
      '{{name}} expires on {{date}}. We will bill its renewal 30 days before that, unless you turn renewal off.',
    expiringSubject: '{{name}} expires on {{date}}',
    expiring:
      '{{name}} has not been renewed. After {{date}} its sites and mail may stop working, and somebody else may get it.',
    expiredSubject: '{{name}} has expired',
    expired: '{{name}} expired on {{date}}. Most registries allow a renewal for a few more weeks.',
    lapsedSubject: '{{name}} has lapsed',
    lapsed: '{{name}} was not renewed, and the registry no longer holds it for you.',
    authCodeSubject: 'An auth code was made for {{name}}',
    authCode:
      'With this code {{name}} can be moved to another registrar. If you did not expect that, lock the domain and tell support.',
    contactsSubject: 'The contacts of {{name}} were changed',
    contacts: 'The registry has new contacts for {{name}}. If you did not expect that, tell support.',
    leavingSubject: 'Another registrar asks for {{name}}',
    leaving:
      'Approve or reject the transfer of {{name}}. Without an answer, most registries approve it after five days.',
    leftSubject: '{{name}} has been transferred away',
    left: '{{name}} is now with another registrar, and we no longer bill it. Its DNS zone here is kept.',
  },
})

export type News = Exclude<Parameters<typeof t>[0], `${string}Subject`>

/** Mails the account about the domain as it is now. */
export async function tellHolder(work: Work, id: number, news: News): Promise<void> {
  const row = await loadDomain(work, id)
  const values = (): Values => ({
    name: row.unicode_name,
    date: row.expires_on ? formatCalendarDate(row.expires_on) : '',
    problem: prose(row.problem ?? ''),
  })
  await notifyClient(
    work,
    { clientId: row.client_id, brandId: row.brand_id, about: 'services' },
    ({ link }) => ({
      subject: t(`${news}Subject`, values()),
      text: `${t(news, values())}\n\n${link(domainScreenPath(id))}`,
    }),
  )
}
