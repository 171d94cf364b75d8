import { chmod, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Refusal } from '#platform/ports/refusal.ts'
import { hitPathSchema, type ScanReport } from '#platform/ports/web-host-harbor.ts'
import { mostHits } from '#shared/safe-harbor.ts'
import { requireFeature } from '../../system/programs.ts'
import { CommandFailure, runCommand, streamCommand } from '../../system/run-command.ts'
import type { HostContext, Site } from '../host-context.ts'

const LARGEST_FILE_BYTES = 32 * 1024 * 1024
const MOST_OUTPUT = 4 * 1024 * 1024

/** Lends the rules as files that any user who knows their place can read. */
async function withRuleFiles<Result>(
  host: HostContext,
  ruleSets: string[],
  work: (files: string[]) => Promise<Result>,
): Promise<Result> {
  requireFeature('malwareScans')
  const folder = await mkdtemp(join(host.layout.access, 'rules-'))
  try {
    await chmod(folder, 0o711)
    const files = []
    for (const [index, rules] of ruleSets.entries()) {
      const file = join(folder, `${index}.yar`)
      await writeFile(file, rules)
      await chmod(file, 0o644)
      files.push(file)
    }
    return await work(files)
  } catch (error) {
    if (!(error instanceof CommandFailure) || error.ending !== 1) throw error
    const complaint = error.complaint.replaceAll(folder, '').replace(/\/\d+\.yar\((\d+)\)/g, 'line $1')
    throw new Refusal('scanner_refused', `YARA says: ${complaint.split('\n', 1)[0]?.slice(0, 300)}`)
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}

export async function checkRules(host: HostContext, rules: string): Promise<void> {
  // YARA wants something to scan, and an empty file will do.
  await withRuleFiles(host, [rules, ''], (files) =>
    runCommand(['yara', '--no-warnings', ...files], { as: host.webAccount, deadlineSeconds: 20 }),
  )
}

/** YARA prints `rule path` for each match, and a name's own line breaks as they are. */
function readMatches(output: string, root: string): ScanReport['hits'] {
  const [first = '', ...rest] = output.split(` ${root}/`)
  const rulesByPath = new Map<string, Set<string>>()
  let rule = first
  for (const part of rest) {
    const end = part.lastIndexOf('\n')
    const path = `public/${part.slice(0, Math.max(end, 0))}`
    if (hitPathSchema.safeParse(path).success)
      rulesByPath.set(path, (rulesByPath.get(path) ?? new Set()).add(rule))
    rule = part.slice(end + 1)
  }
  return [...rulesByPath].map(([path, rules]) => ({ path, rules: [...rules].sort() }))
}

export function scan(host: HostContext, site: Site, ruleSets: string[]): Promise<ScanReport> {
  return withRuleFiles(host, ruleSets, async (files) => {
    const root = site.paths.documentRoot
    const flags = ['--recursive', '--no-follow-symlinks', '--no-warnings', '--fast-scan', '--threads=1']
    // A namespace each, so that two sets may name a rule alike.
    const sets = files.map((file, index) => `set${index}:${file}`)
    const command = ['nice', 'yara', ...flags, `--skip-larger=${LARGEST_FILE_BYTES}`, ...sets, root]
    let output = ''
    for await (const text of streamCommand(command, { as: site.account, deadlineSeconds: 3600 }).setEncoding(
      'utf8',
    )) {
      output += String(text)
      if (output.length > MOST_OUTPUT) break
    }
    const hits = readMatches(output, root)
    return {
      scanner: `YARA ${(await runCommand(['yara', '--version'])).trim()}`,
      hits: hits.slice(0, mostHits),
      isComplete: hits.length <= mostHits && output.length <= MOST_OUTPUT,
    }
  })
}
