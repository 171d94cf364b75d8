import { defineConfig } from 'vitest/config'
import { findPostgres } from './test/support/postgres.ts'

const slow = { testTimeout: 120_000, hookTimeout: 180_000 }
const withDemoData = { globalSetup: 'test/support/embedded-template.ts' }
// Each file has a portal of its own. Loading the modules anew for each would take longer than most of their tests.
const scenarios = {
  include: ['test/scenarios/**/*.test.ts'],
  testTimeout: 60_000,
  hookTimeout: 120_000,
  isolate: false,
}
const onServer = findPostgres()
  ? { ...scenarios, globalSetup: 'test/support/server-template.ts' }
  : { include: ['test/support/no-postgres.test.ts'] }
// The browser tests run on the embedded database, so beside a server it gets only the scenarios that test a database.
const ofDatabases = '{every-table,job-queue,live-events}'
const embedded = findPostgres() ? { include: [`test/scenarios/${ofDatabases}.test.ts`] } : {}

export default defineConfig({
  test: {
    maxWorkers: 2,
    // They start in the order of their names, which keeps the long installs of `command` from coming last.
    projects: [
      { test: { name: 'unit', include: ['src/**/*.test.{ts,tsx}'], testTimeout: 20_000, isolate: false } },
      { test: { name: 'api-embedded', ...scenarios, ...withDemoData, ...embedded } },
      { test: { name: 'api-server', ...onServer } },
      { test: { name: 'conformance', include: ['test/conformance/**/*.test.ts'], ...slow, ...withDemoData } },
      { test: { name: 'command', include: ['test/process/**/*.test.ts'], ...slow, ...withDemoData } },
      { test: { name: 'e2e', include: ['test/e2e/**/*.test.ts'], ...slow, ...withDemoData } },
    ],
  },
})
