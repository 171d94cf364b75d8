import type { Selectable } from 'kysely'
import { addonsOfSite } from '#features/site-addons/server/index.ts'
import type { SiteRow } from '#features/sites/server/index.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { ContainerReport } from '#platform/ports/web-host-containers.ts'
import type { Work } from '#platform/work.ts'
import { notFound } from '#shared/api/errors.ts'
import { canRun, containerUsers } from '#shared/container-services.ts'
import type { Container, ContainerType, OfferedType } from '../contract.ts'

type KnownType = ContainerType & { release: string }
export type ContainerRow = Selectable<Tables['site_containers']> & { type: KnownType }

/** Two search engines go by this version, so it says which is meant. */
function versionLabel({ service, version }: Pick<ContainerType, 'service' | 'version'>): string {
  if (version !== '7.16-latest') return version
  return `${version} (${service === 'opensearch' ? 'OpenSearch' : 'Elasticsearch'})`
}

export async function containerTypes({ db }: Work): Promise<KnownType[]> {
  const rows = await db
    .selectFrom('container_types')
    .innerJoin('addons', 'addons.id', 'addon_id')
    .select(['id', 'name', 'description', 'service', 'version', 'release'])
    .orderBy('id')
    .execute()
  return rows.map((row) => ({ ...row, version_label: versionLabel(row) }))
}

export async function offeredTypes(
  work: Work,
  site: SiteRow,
  offers: ContainerReport['offers'],
): Promise<(OfferedType & KnownType)[]> {
  const addons = await addonsOfSite(work, site)
  return (await containerTypes(work)).flatMap((type) => {
    const addon = addons.find(({ id }) => id === type.id)
    return addon && canRun(offers, { service: type.service, version: type.release })
      ? { ...addon, ...type }
      : []
  })
}

export async function containersOf(work: Work, siteId: number): Promise<ContainerRow[]> {
  const types = await containerTypes(work)
  const rows = await work.db
    .selectFrom('site_containers')
    .selectAll()
    .where('site_id', '=', siteId)
    .orderBy('id')
    .execute()
  return rows.flatMap((row) =>
    types.filter(({ id }) => id === row.addon_id).map((type) => ({ ...row, type })),
  )
}

export async function findContainer(
  work: Work,
  params: { id: number; containerId: number },
): Promise<ContainerRow> {
  const found = (await containersOf(work, params.id)).find(({ id }) => id === params.containerId)
  if (!found) throw notFound('container')
  return found
}

export function presentContainer({ id, type, is_billed }: ContainerRow, report?: ContainerReport): Container {
  const onHost = report?.containers.find((one) => one.id === id)
  return {
    id,
    type,
    version: type.version,
    state: is_billed ? (onHost?.state ?? 'unknown') : 'creating',
    hostname: onHost?.hostname || null,
    ports: onHost?.ports ?? [],
    username: containerUsers[type.service] ?? null,
  }
}
