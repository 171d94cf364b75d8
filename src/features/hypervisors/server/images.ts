import type { Selectable } from 'kysely'
import type { Tables } from '#platform/db/tables.ts'
import type { Work } from '#platform/work.ts'
import { invalid } from '#shared/api/errors.ts'

export type ImageRow = Selectable<Tables['os_images']>

export function presentImage(row: ImageRow): ImageRow & { identity: string } {
  return { ...row, identity: `${row.distribution} ${row.version}` }
}

/** An image that is offered and fits on the disk, or a refusal at `os_id`. */
export async function chooseImage(
  { db }: Work,
  id: number,
  disk: number,
): Promise<ImageRow & { identity: string }> {
  const row = await db.selectFrom('os_images').selectAll().where('id', '=', id).executeTakeFirst()
  if (!row?.is_offered) throw invalid({ os_id: 'There is no such image' })
  const image = presentImage(row)
  if (image.min_disk > disk)
    throw invalid({ os_id: `${image.identity} needs a disk of ${Math.ceil(image.min_disk / 1024)} GB` })
  return image
}
