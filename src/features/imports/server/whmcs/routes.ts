import * as z from 'zod'
import { route } from '#platform/http/route.ts'
import { defineJob } from '#platform/jobs/job.ts'
import type { Work } from '#platform/work.ts'
import { invalid } from '#shared/api/errors.ts'
import type { Run } from '../../contract.ts'
import {
  cutOverFromWhmcs,
  getPlanChoices,
  getWaiting,
  importWhmcs,
  listImportedServices,
  makePlan,
  type WhmcsInput,
} from '../../whmcs-calls.ts'
import { createRun } from '../runs.ts'
import { cutOver, readWaiting } from './cut-over.ts'
import { performWhmcsRun } from './import-whmcs.ts'
import { pageOfImportedServices } from './imported-services.ts'
import { readPlanChoices, turnIntoPlan } from './make-plan.ts'
import { t } from './messages.ts'

/** It ends any run that is unfinished, which stops at its next batch. */
async function createWhmcsRun(work: Work, input: WhmcsInput): Promise<Run> {
  const brands = work.db.selectFrom('brands').select('id')
  const brand = await (
    input.brand_id ? brands.where('id', '=', input.brand_id) : brands.where('is_default', '=', true)
  ).executeTakeFirst()
  if (!brand) throw invalid({ brand_id: t('noBrand') })
  await work.db
    .updateTable('import_runs')
    .set({ status: 'failed', error: t('replaced'), sealed_input: null, finished_at: work.now })
    .where('source', '=', 'whmcs')
    .where('finished_at', 'is', null)
    .execute()
  const label = `${input.host}:${input.port}/${input.database}`
  return createRun(work, {
    source: 'whmcs',
    label,
    isDryRun: input.dry_run,
    input: { ...input, brand_id: brand.id },
  })
}

export const whmcsJob = defineJob({
  name: 'imports.whmcs',
  input: z.object({ id: z.int() }),
  attempts: 5,
  deadlineSeconds: 4 * 3600,
  run: (context, { id }) => performWhmcsRun(context, id),
})

export const whmcsRoutes = [
  route(importWhmcs, async ({ work, body, note }) => {
    const run = await createWhmcsRun(work, body)
    await whmcsJob.enqueue(work, { id: run.id })
    note({ source: run.label, is_dry_run: run.is_dry_run })
    return run
  }),
  route(getWaiting, ({ work }) => readWaiting(work)),
  route(cutOverFromWhmcs, async ({ work, body, note }) => {
    const moved = await cutOver(work, body)
    note({ ...body, ...moved })
    return moved
  }),
  route(listImportedServices, pageOfImportedServices),
  route(getPlanChoices, ({ work, params }) => readPlanChoices(work, params.id)),
  route(makePlan, turnIntoPlan),
]
