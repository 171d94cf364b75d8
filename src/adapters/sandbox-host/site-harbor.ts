import { lstat, mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { HomeFiles } from '#agent/harbor/home-files.ts'
import { checkPatch, setPatch } from '#agent/harbor/patches.ts'
import { setQuarantine } from '#agent/harbor/quarantine.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { SiteHarbor } from '#platform/ports/web-host-harbor.ts'
import { mostHits } from '#shared/safe-harbor.ts'

function homeFiles(home: string): HomeFiles {
  const inspect = (path: string): Promise<{ isFile(): boolean } | null> =>
    lstat(join(home, path)).catch(() => null)
  return {
    exists: async (path) => (await inspect(path)) !== null,
    read: async (path) => ((await inspect(path))?.isFile() ? readFile(join(home, path)) : null),
    async write(path, content) {
      if (!content) return rm(join(home, path), { force: true })
      await mkdir(dirname(join(home, path)), { recursive: true })
      await writeFile(join(home, path), content)
    },
    async move(from, to) {
      await mkdir(dirname(join(home, to)), { recursive: true })
      await rename(join(home, from), join(home, to))
    },
  }
}

/** Of YARA's language it reads only plain strings, and a rule matches a file that has all of them. */
function readRules(text: string): { name: string; texts: string[] }[] {
  return text
    .split(/\brule\s+(?=\w+\s*[:{])/)
    .slice(1)
    .map((rule) => ({
      name: rule.split(/\W/, 1).join(''),
      texts: [...rule.matchAll(/\$\w*\s*=\s*"([^"\\\n]+)"/g)].map(([, found = '']) => found),
    }))
}

/** `homeOf` refuses a site that the host does not have. */
export function sandboxHarbor(homeOf: (key: string) => string): SiteHarbor {
  return {
    checkPatch: async (key, diff) => checkPatch(homeFiles(homeOf(key)), diff),
    setPatch: async (key, diff, isApplied) => setPatch(homeFiles(homeOf(key)), diff, isApplied),
    setQuarantine: async (key, hit, isHeld) => setQuarantine(homeFiles(homeOf(key)), hit, isHeld),
    checkMalwareRules: (rules) =>
      readRules(rules).length > 0
        ? Promise.resolve()
        : Promise.reject(new Refusal('scanner_refused', 'There is no YARA rule in this text')),
    async scanForMalware(key, ruleSets) {
      const root = join(homeOf(key), 'public')
      const searched = ruleSets.flatMap(readRules).filter(({ texts }) => texts.length > 0)
      const hits = []
      for (const name of await readdir(root, { recursive: true })) {
        const content = await homeFiles(root).read(name)
        const found = searched.filter(({ texts }) => texts.every((text) => content?.includes(text)))
        if (found.length > 0)
          hits.push({ path: `public/${name}`, rules: found.map((rule) => rule.name).sort() })
      }
      return {
        scanner: 'Text search (sandbox)',
        hits: hits.slice(0, mostHits),
        isComplete: hits.length <= mostHits,
      }
    },
  }
}
