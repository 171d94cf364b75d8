import { randomUUID } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { lstat, mkdir, readdir, realpath, rename, rm, writeFile } from 'node:fs/promises'
import { basename, dirname, join, sep } from 'node:path'
import { siteLogs } from '#agent/logs/index.ts'
import { checkMovable, fileRefusal, findScheduledCommand, MOST_FILES_LISTED } from '#agent/site-rules.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { CommandRun, FileEntry, SiteTools } from '#platform/ports/web-host-tools.ts'
import type { SiteState } from '#platform/ports/web-host.ts'

async function describe(file: string): Promise<FileEntry | undefined> {
  const stats = await lstat(file).catch(() => undefined)
  if (!stats) return undefined
  const type = stats.isSymbolicLink() ? 'link' : stats.isDirectory() ? 'folder' : 'file'
  return { name: basename(file), type, bytes: stats.size, modified: stats.mtime.toISOString() }
}

const typeOf = async (file: string): Promise<FileEntry['type'] | undefined> => (await describe(file))?.type

async function followLinks(path: string): Promise<string> {
  return realpath(path).catch(async () => join(await followLinks(dirname(path)), basename(path)))
}

/** Files and the access log are real. Commands are never run: the sandbox has no user to run them as. */
export function sandboxTools(dataDir: string, stateOf: (key: string) => SiteState): SiteTools {
  const runs = new Map<number, CommandRun>()

  async function resolve(key: string, path: string): Promise<string> {
    const home = await realpath(join(dataDir, 'sites', stateOf(key).key))
    const real = await followLinks(join(home, path))
    if (real !== home && !real.startsWith(home + sep)) throw fileRefusal('outside', path)
    return real
  }
  async function resolveEntry(key: string, path: string): Promise<string> {
    checkMovable(path)
    return join(await resolve(key, dirname(path)), basename(path))
  }
  const known = (key: string): Promise<SiteState> => Promise.resolve(key).then(stateOf)

  return {
    ...siteLogs((key) => join(dataDir, 'logs', stateOf(key).key)),
    listCommandRuns: async (key) =>
      ((await known(key)).commands ?? []).flatMap(({ id }) => runs.get(id) ?? []),
    async runScheduledCommand(key, id) {
      findScheduledCommand(await known(key), id)
      const output = 'The sandbox host runs no commands. A real host would show the output here.'
      const run = { id, startedAt: new Date().toISOString(), seconds: 0, exitCode: null, output }
      runs.set(id, run)
      return run
    },
    photographSite: () => Promise.reject(new Refusal('no_browser', 'The sandbox host starts no browser.')),
    purgePageCache: async (key) => void (await known(key)),
    createSignIn: (key) => known(key).then(() => '/wp-admin/'),

    async listFiles(key, path) {
      const folder = await resolve(key, path)
      if ((await typeOf(folder)) !== 'folder') throw fileRefusal('noFolder', path)
      const names = await readdir(folder)
      if (names.length > MOST_FILES_LISTED) throw fileRefusal('tooMany', path)
      return (await Promise.all(names.map((name) => describe(join(folder, name))))).filter(
        (entry) => entry !== undefined,
      )
    },
    async readFile(key, path) {
      const file = await resolve(key, path)
      if ((await typeOf(file)) !== 'file') throw fileRefusal('noFile', path)
      return createReadStream(file)
    },
    async writeFile(key, path, content) {
      const file = await resolve(key, path)
      if ((await typeOf(file)) === 'folder') throw fileRefusal('exists', path)
      if ((await typeOf(dirname(file))) !== 'folder') throw fileRefusal('noFolder', dirname(path))
      const partial = join(dirname(file), `.upload-${randomUUID()}`)
      await writeFile(partial, content)
        .then(() => rename(partial, file))
        .finally(() => rm(partial, { force: true }))
    },
    async makeFolder(key, path) {
      const folder = await resolve(key, path)
      if (await typeOf(folder)) throw fileRefusal('exists', path)
      await mkdir(folder, { recursive: true }).catch(() =>
        Promise.reject(fileRefusal('noFolder', dirname(path))),
      )
    },
    async moveFile(key, from, to) {
      const [source, target] = [await resolveEntry(key, from), await resolveEntry(key, to)]
      if (!(await typeOf(source))) throw fileRefusal('noFile', from)
      if (await typeOf(target)) throw fileRefusal('exists', to)
      await rename(source, target).catch(() => Promise.reject(fileRefusal('noFolder', dirname(to))))
    },
    removeFile: async (key, path) => rm(await resolveEntry(key, path), { recursive: true, force: true }),
  }
}
