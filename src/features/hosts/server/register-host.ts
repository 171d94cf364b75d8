import * as z from 'zod'
import type { JobContext } from '#platform/jobs/job.ts'
import type { HostDescription, WebHost, WebHostAddress } from '#platform/ports/web-host.ts'
import { asSystem, type Work } from '#platform/work.ts'

export interface HostRegistration extends Omit<HostDescription, 'ssh' | 'ftp'> {
  name: string
  locationId: number
  address: WebHostAddress
  ip: string
  tempDomainSuffix: string
  capacity: number
}

/** Adds a host, or brings the one of that name up to date. It then accepts new sites. */
export async function registerHost(work: Work, host: HostRegistration): Promise<void> {
  const values = {
    location_id: host.locationId,
    driver: host.address.driver,
    sealed_address: work.secrets.seal(JSON.stringify(host.address)),
    ip: host.ip,
    http_port: host.httpPort,
    https_port: host.httpsPort,
    temp_domain_suffix: host.tempDomainSuffix,
    php_versions: host.phpVersions,
    installers: host.installers,
    capacity: host.capacity,
    accepts_sites: true,
  }
  await work.db
    .insertInto('hosts')
    .values({ name: host.name, ...values })
    .onConflict((existing) => existing.column('name').doUpdateSet(values))
    .execute()
}

const addressSchema: z.ZodType<WebHostAddress> = z.discriminatedUnion('driver', [
  z.object({ driver: z.literal('sandbox') }),
  z.object({ driver: z.literal('agent'), url: z.url(), fingerprint: z.string(), token: z.string() }),
])

export async function connectToHost(
  { platform, transact }: Pick<JobContext, 'platform' | 'transact'>,
  hostId: number,
): Promise<WebHost> {
  const { sealed_address } = await transact((work) =>
    asSystem(work, ({ db }) =>
      db.selectFrom('hosts').select('sealed_address').where('id', '=', hostId).executeTakeFirstOrThrow(),
    ),
  )
  return platform.ports.webHost(addressSchema.parse(JSON.parse(platform.secrets.open(sealed_address))))
}

/** False if there is no such host. */
export async function setPanelUrl({ db }: Work, hostId: number, panel_url: string | null): Promise<boolean> {
  return (
    (await db.updateTable('hosts').set({ panel_url }).where('id', '=', hostId).returning('id').execute())
      .length > 0
  )
}
