import type { Updateable } from 'kysely'
import * as z from 'zod'
import { reachSite } from '#features/sites/server/index.ts'
import type { Tables } from '#platform/db/tables.ts'
import { publish } from '#platform/live.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { CodeReport } from '#platform/ports/web-host-care.ts'
import { defineTask } from '#platform/tasks/task.ts'
import type { Work } from '#platform/work.ts'
import type { CompatibilityReport } from '../contract.ts'

function byFile({
  analyser,
  fileCount,
  errorCount,
  warningCount,
  findings,
}: CodeReport): CompatibilityReport {
  const files = [...new Set(findings.map(({ file }) => file))].map((path) => ({
    path,
    findings: findings
      .filter(({ file }) => file === path)
      .map(({ line, severity, message }) => ({ line, severity, message }))
      .sort((one, other) => one.line - other.line),
  }))
  return { analyser, totals: { files: fileCount, errors: errorCount, warnings: warningCount }, files }
}

async function finish(
  work: Work,
  id: number,
  result: Updateable<Tables['compatibility_checks']>,
): Promise<void> {
  const row = await work.db
    .updateTable('compatibility_checks')
    .set(result)
    .where((check) => check.and({ id, status: 'running' }))
    .returning('client_id')
    .executeTakeFirst()
  if (row) await publish(work, row.client_id, 'services', { topic: 'changed', feature: 'compatibility' })
}

export const checkTask = defineTask({
  action: 'compatibility.check',
  resource: 'services',
  input: z.object({ siteId: z.int(), checkId: z.int(), version: z.string() }),
  steps: [
    {
      name: 'analyse',
      title: 'Read the site’s PHP files',
      deadlineSeconds: 3800,
      attempts: 3,
      async run(context, { siteId, checkId, version }) {
        const { site, host } = await reachSite(context, siteId)
        try {
          const report = JSON.stringify(byFile(await host.checkPhpCode(site.key, version, context.signal)))
          await context.transact((work) => finish(work, checkId, { status: 'completed', report }))
        } catch (error) {
          if (error instanceof Refusal)
            await context.transact((work) =>
              finish(work, checkId, { status: 'failed', error: error.message }),
            )
          throw error
        }
      },
      undo: (work, { checkId }) =>
        finish(work, checkId, { status: 'failed', error: 'The server could not finish.' }),
    },
  ],
})
