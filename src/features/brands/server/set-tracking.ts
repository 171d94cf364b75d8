import type { Db } from '#platform/db/tables.ts'
import { notFound } from '#shared/api/errors.ts'
import type { Tracking } from '../contract.ts'

export async function setTracking(db: Db, brandId: number, tracking: Tracking): Promise<void> {
  await db
    .updateTable('brands')
    .set({ tracking: JSON.stringify(tracking) })
    .where('id', '=', brandId)
    .returning('id')
    .executeTakeFirstOrThrow(() => notFound('brand'))
}
