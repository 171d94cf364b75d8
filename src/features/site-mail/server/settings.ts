import {
  changeableSite,
  domainsOf,
  liveSite,
  mailDomainOf,
  recipientsPerHour,
} from '#features/sites/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import type { MailService } from '#platform/ports/web-host-mail.ts'
import type { Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { namesCover } from '#shared/domain-name.ts'
import type { getMailSettings, setLocalDelivery } from '../contract.ts'
import { ensureMail, startMailChange } from './change-mail.ts'

export async function hasLocalDelivery({ db }: Work, siteId: number): Promise<boolean> {
  const mail = await db
    .selectFrom('site_mail')
    .select('local_delivery')
    .where('site_id', '=', siteId)
    .executeTakeFirst()
  return mail?.local_delivery ?? true
}

export async function readSettings(
  { work, params }: Call<typeof getMailSettings>,
  service: MailService | undefined,
): Promise<Output<typeof getMailSettings>> {
  const site = await liveSite(work, params.id)
  // The temporary domain first: it leads to the host even when the site's own are behind a CDN.
  const certified = [site.temp_domain, ...domainsOf(site)].find((name) =>
    namesCover(site.certificate_names ?? [], name),
  )
  const ports = service?.obstacle ? null : service?.ports
  return {
    domain: mailDomainOf(site),
    domains: domainsOf(site),
    local_delivery: await hasLocalDelivery(work, site.id),
    recipients_per_hour: recipientsPerHour,
    obstacle: service?.obstacle ?? null,
    is_sandbox: site.driver === 'sandbox',
    server: ports
      ? {
          hostname: certified ?? site.temp_domain,
          imap_port: ports.imap,
          submission_port: ports.submission,
          smtp_port: ports.smtp,
          has_certificate: certified !== undefined,
        }
      : null,
  }
}

export async function changeDelivery({
  work,
  params,
  body: { enabled },
  note,
}: Call<typeof setLocalDelivery>): Promise<Output<typeof setLocalDelivery>> {
  const site = await changeableSite(work, params.id)
  await ensureMail(work, site)
  await work.db
    .updateTable('site_mail')
    .set({ local_delivery: enabled })
    .where('site_id', '=', site.id)
    .execute()
  note({ enabled })
  return { enabled, task: await startMailChange(work, site, `Turn local delivery ${enabled ? 'on' : 'off'}`) }
}
