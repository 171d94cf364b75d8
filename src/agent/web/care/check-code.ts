import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { z } from 'zod'
import { Refusal } from '#platform/ports/refusal.ts'
import type { CodeReport } from '#platform/ports/web-host-care.ts'
import { codeReport, removalMessage, removedFunctions, requirePhp, type Finding } from '../../php-findings.ts'
import { phpVersions, requireFeature } from '../../system/programs.ts'
import { streamCommand } from '../../system/run-command.ts'
import type { Site } from '../host-context.ts'
import { runAsSite, writeSiteFile } from '../site-files.ts'
import { refuseAs } from '../workshop.ts'
import { readLimited } from './read-limited.ts'

const MOST_FILES = 50_000
/** WordPress's own folders call old functions only on the PHP versions that have them. */
const SKIPPED = ['wp-admin', 'wp-includes', 'node_modules', '.git']

const sniffedSchema = z.object({
  files: z.record(
    z.string(),
    z.object({ messages: z.array(z.object({ message: z.string(), source: z.string(), line: z.int() })) }),
  ),
})

function run(site: Site, command: string[], input = '', accept = [0]): Promise<string> {
  const options = { as: site.account, input, accept, deadlineSeconds: 1800, env: { TMPDIR: site.paths.temp } }
  return readLimited(streamCommand(['nice', ...command], options), 64, 'The report')
}

async function listFiles(site: Site): Promise<string[]> {
  const skipped = SKIPPED.flatMap((name) => ['-name', name, '-prune', '-o'])
  const wanted = [
    '-type',
    'f',
    '-regex',
    String.raw`.*\.\(php\|phtml\|inc\|module\)`,
    '-size',
    '-2049k',
    '-print0',
  ]
  const found = await run(site, ['find', '-H', site.paths.documentRoot, ...skipped, ...wanted], '', [0, 1])
  const files = found.split('\0').filter((file) => /^\P{Cc}+$/u.test(file))
  if (files.length > MOST_FILES)
    throw new Refusal('too_large', `The site has more than ${MOST_FILES} PHP files.`)
  return files
}

/** The version's own compiler: what it rejects, and what it calls deprecated. It runs none of the code. */
async function compile(site: Site, php: string, files: string[]): Promise<Finding[]> {
  const settings = ['error_reporting=-1', 'display_errors=1', 'log_errors=0', 'short_open_tag=0']
  // `php -l` ends with 255 for a faulty file, at which xargs would stop.
  const lint = [
    'sh',
    '-c',
    '"$@" || true',
    'sh',
    php,
    '-n',
    ...settings.flatMap((each) => ['-d', each]),
    '-l',
  ]
  const output = await run(site, ['xargs', '-0', '-r', '-n', '1', ...lint], files.join('\0'))
  const marker = ` in ${site.paths.documentRoot}/`
  return [...output.matchAll(/^(Parse error|Fatal error|Warning|Deprecated): (.*) on line (\d+)$/gm)].map(
    ([, level = '', said = '', line]) => ({
      file: said.slice(said.lastIndexOf(marker) + ' in '.length),
      line: Number(line),
      severity: level.endsWith('error') ? 'error' : 'warning',
      message: said.slice(0, said.lastIndexOf(marker)),
    }),
  )
}

/** PHP_CodeSniffer asks the PHP that runs it which functions are deprecated, so it is run by the chosen one. */
async function sniff(site: Site, version: string, files: string[]): Promise<Finding[]> {
  const removed = removedFunctions(version)
  const elements = [...removed.keys()].map((name) => `<element key="${name}" value="null"/>`).join('')
  const folder = join(site.paths.temp, `code-check-${randomUUID()}`)
  const [rules, list] = [join(folder, 'rules.xml'), join(folder, 'files')]
  const ruleset = `<ruleset name="Compatibility"><rule ref="Generic.PHP.DeprecatedFunctions"/>
    <rule ref="Generic.PHP.ForbiddenFunctions"><properties>
    <property name="forbiddenFunctions" type="array">${elements}</property></properties></rule></ruleset>`
  try {
    await writeSiteFile(site, rules, ruleset, '600')
    await writeSiteFile(site, list, files.join('\n'), '600')
    const php = [`php${version}`, '-d', 'memory_limit=1G', '-d', 'error_reporting=1']
    const flags = ['-q', '--report=json', '--extensions=php,phtml/php,inc/php,module/php']
    const command = [...php, '/usr/bin/phpcs', ...flags, `--standard=${rules}`, `--file-list=${list}`]
    const report = sniffedSchema.parse(JSON.parse(await run(site, command, '', [0, 1, 2])))
    return Object.entries(report.files).flatMap(([file, { messages }]) =>
      messages.flatMap(({ message, source, line }): Finding[] => {
        if (!source.startsWith('Generic.')) return []
        const name = /(\w+)\(\)/.exec(message)?.[1]?.toLowerCase() ?? ''
        const since = removed.get(name)
        if (since) return [{ file, line, severity: 'error', message: removalMessage(name, since) }]
        return [{ file, line, severity: 'warning', message }]
      }),
    )
  } finally {
    await runAsSite(site, ['rm', '-rf', folder])
  }
}

export async function checkPhpCode(site: Site, version: string): Promise<CodeReport> {
  requirePhp(version, phpVersions())
  requireFeature('codeChecks')
  const analyser = `PHP ${version}'s compiler and PHP_CodeSniffer`
  const files = await listFiles(site)
  if (files.length === 0) return codeReport(analyser, 0, [])
  const findings = [
    ...(await compile(site, `php${version}`, files)),
    ...(await sniff(site, version, files).catch(refuseAs(site, 'check_failed', 'The analyser gave up.'))),
  ]
  const fromHome = (text: string): string => text.replaceAll(`${site.paths.home}/`, '')
  return codeReport(
    analyser,
    files.length,
    findings.map((each) => ({ ...each, file: fromHome(each.file), message: fromHome(each.message) })),
  )
}
