import { dirname, join } from 'node:path'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import type { HomeFiles } from '../../harbor/home-files.ts'
import { streamCommand } from '../../system/run-command.ts'
import { limited } from '../care/read-limited.ts'
import type { Site } from '../host-context.ts'
import { runAsSite } from '../site-files.ts'
import { refuseAs } from '../workshop.ts'

const LARGEST_MEGABYTES = 5

export function siteHome(site: Site): HomeFiles {
  const at = (path: string): string => join(site.paths.home, path)
  const run = (...command: string[]): Promise<string> =>
    runAsSite(site, command).catch(refuseAs(site, 'file_refused', 'A file could not be changed.'))
  const finds = async (...query: string[]): Promise<boolean> =>
    (await runAsSite(site, ['find', ...query, '-printf', 'x'], { accept: [0, 1] })) !== ''
  const isFile = (path: string): Promise<boolean> => finds('-L', path, '-maxdepth', '0', '-type', 'f')

  return {
    exists: (path) => finds(at(path), '-maxdepth', '0'),
    async read(path) {
      if (!(await isFile(at(path)))) return null
      const content = streamCommand(['cat', at(path)], { as: site.account })
      return buffer(limited(content, LARGEST_MEGABYTES, path)).catch(
        refuseAs(site, 'file_refused', 'A file could not be read.'),
      )
    },
    async write(path, content) {
      if (!content) return void (await run('rm', '-f', at(path)))
      // Tools such as modman link a module's files into the shop, and the links must stay.
      const target = (await run('realpath', '--canonicalize-missing', at(path))).replace(/\n$/, '')
      const draft = join(site.paths.temp, '.patched')
      await run('rm', '-f', draft)
      await runAsSite(site, ['dd', `of=${draft}`, 'status=none'], { input: Readable.from([content]) })
      await run('chmod', (await isFile(target)) ? `--reference=${target}` : '644', draft)
      await run('mkdir', '-p', dirname(target))
      await run('mv', '-fT', draft, target)
    },
    async move(from, to) {
      await run('mkdir', '-p', dirname(at(to)))
      await run('mv', '-nT', at(from), at(to))
    },
  }
}
