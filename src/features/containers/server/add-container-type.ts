import type { Work } from '#platform/work.ts'
import type { ContainerService } from '#shared/container-services.ts'

/** Says what an add-on of the class `container` runs. */
export async function addContainerType(
  { db }: Work,
  type: { addon_id: number; service: ContainerService; release: string },
): Promise<void> {
  await db
    .insertInto('container_types')
    .values({ ...type, version: type.release })
    .execute()
}
