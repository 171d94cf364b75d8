import type { ContainerState } from '#platform/ports/web-host-containers.ts'
import type { MailState } from '#platform/ports/web-host-mail.ts'
import type { Work } from '#platform/work.ts'
import type { SiteRow } from './read-sites.ts'
import { domainsOf } from './served-names.ts'

export const recipientsPerHour = 500

/** The site's own domains that people would write to, the primary first and redirects last. */
export function ownMailDomains(site: SiteRow): string[] {
  const own = site.pointers.filter((pointer) => pointer.registered_domain).map(({ domain }) => domain)
  const redirecting = site.pointers.filter((pointer) => pointer.redirects).map(({ domain }) => domain)
  const names = [...domainsOf(site).filter((name) => !redirecting.includes(name)), ...redirecting].map(
    (name) => own.find((domain) => name === `www.${domain}`) ?? name,
  )
  return [...new Set(names.filter((name) => own.includes(name)))]
}

/** The one that the site's addresses are shown with. */
export function mailDomainOf(site: SiteRow): string {
  return ownMailDomains(site)[0] ?? site.client_domain ?? site.temp_domain
}

export async function mailState({ db, secrets }: Work, site: SiteRow): Promise<MailState | undefined> {
  const mail = await db.selectFrom('site_mail').selectAll().where('site_id', '=', site.id).executeTakeFirst()
  if (!mail) return undefined
  const boxes = await db
    .selectFrom('mail_boxes')
    .select(['id', 'username as name', 'password_hash as passwordHash', 'quota_megabytes'])
    .where('site_id', '=', site.id)
    .orderBy('id')
    .execute()
  return {
    domain: mailDomainOf(site),
    localDelivery: mail.local_delivery,
    recipientsPerHour,
    signingKey: secrets.open(mail.sealed_signing_key),
    boxes: boxes.map(({ quota_megabytes, ...box }) => ({
      ...box,
      quotaBytes: quota_megabytes && quota_megabytes * 2 ** 20,
    })),
    aliases: await db
      .selectFrom('mail_aliases')
      .select(['username as name', 'members'])
      .where('site_id', '=', site.id)
      .orderBy('id')
      .execute(),
    responders: await db
      .selectFrom('mail_responders')
      .select(['id', 'username as name', 'subject', 'response as text', 'copyto as copies'])
      .where('site_id', '=', site.id)
      .orderBy('id')
      .execute(),
  }
}

export async function containerStates({ db, secrets }: Work, site: SiteRow): Promise<ContainerState[]> {
  const rows = await db
    .selectFrom('site_containers')
    .innerJoin('container_types', 'container_types.addon_id', 'site_containers.addon_id')
    .select(['id', 'service', 'release as version', 'sealed_password'])
    .where('site_id', '=', site.id)
    .orderBy('id')
    .execute()
  return rows.map(({ sealed_password, ...row }) => ({ ...row, password: secrets.open(sealed_password) }))
}
