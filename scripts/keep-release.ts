// Keeps this version's demo data and public surface in test/released, where later versions are tested against them.
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { Closer } from '#app/closer.ts'
import { readConfig } from '#app/config.ts'
import { openDemo } from '#app/demo/open-demo.ts'
import { backUpToFile } from '#app/operation/upkeep.ts'
import { version } from '#app/package-info.ts'
import { publicSurface } from './public-surface.ts'
import { releasedFolder, releasedKey } from './released.ts'

const folder = join(releasedFolder, version)
await mkdir(folder, { recursive: true })
const data = await mkdtemp(join(tmpdir(), 'porthole-release-'))
const config = readConfig('demo', { PORTHOLE_SECRET_KEY: releasedKey }, { data })
const closer = new Closer()
closer.add(() => rm(data, { recursive: true, force: true }))
try {
  const demo = new Closer()
  await openDemo(config, demo).finally(() => demo.close())
  await backUpToFile(config, closer, join(folder, 'demo.backup'))
  await writeFile(join(folder, 'surface.json.gz'), gzipSync(JSON.stringify(publicSurface)))
} finally {
  await closer.close()
}
