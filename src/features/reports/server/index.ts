import { sql } from 'kysely'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import * as calls from '../contract.ts'
import { ageingReport } from './ageing.ts'
import { exportCsv } from './export.ts'
import { ledgerReport } from './ledger.ts'
import { churnReport, recordFees, revenueReport } from './recurring.ts'
import { scopeOf } from './scope.ts'
import { taxReport } from './tax.ts'

function scoped<Report>(
  make: (work: Work, scope: calls.ReportScope) => Promise<Report>,
): (call: { work: Work; query: calls.ReportQuery }) => Promise<Report> {
  return async ({ work, query }) => {
    // With PostgreSQL's default, a large provider's rows would be sorted on disk.
    await sql`set local work_mem = '64MB'`.execute(work.db)
    return make(work, await scopeOf(work, query))
  }
}

export const reports: ServerFeature = {
  routes: [
    route(calls.getRevenueReport, scoped(revenueReport)),
    route(calls.getChurnReport, scoped(churnReport)),
    route(calls.getAgeingReport, scoped(ageingReport)),
    route(calls.getTaxReport, scoped(taxReport)),
    route(calls.getLedgerReport, scoped(ledgerReport)),
    route(calls.exportReport, async ({ work, params: { name }, query }) => {
      const scope = await scopeOf(work, query)
      return {
        name: `${name}-${scope.currency}-${scope.to}.csv`,
        open: ({ transact }) => exportCsv(transact, name, scope),
      }
    }),
  ],
  jobs: [recordFees],
}
