// The `agent` command alone, so that tests of hosts need no build.
import { parseArgs } from 'node:util'
import { runAgent } from '#agent/index.ts'

const { values } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: 'string', default: '' },
    port: { type: 'string' },
    local: { type: 'boolean' },
    backups: { type: 'string' },
    'update-source': { type: 'string' },
    apps: { type: 'string' },
    'search-engine': { type: 'string' },
  },
})
const agent = await runAgent({
  dataDir: values.data,
  listen: '127.0.0.1',
  port: values.port ? Number(values.port) : undefined,
  local: true,
  backupStorage: values.backups,
  updateSource: values['update-source'],
  appsFolder: values.apps,
  searchEngine: values['search-engine'],
  httpPort: undefined,
  wordpressSource: undefined,
})
process.once('SIGTERM', () => void agent.close())
