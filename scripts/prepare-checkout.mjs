// Installs the dependencies, and with --build builds, when they are missing or out of date.
// Plain JavaScript, because it runs before anything is installed. It writes only to standard error.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))

/** @param {string} path @returns {number} when it, or anything in it, last changed; 0 if it is absent */
function changedAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => changedAt(join(path, name))))
}

/** @param {string[]} args @returns {void} */
function npm(...args) {
  const { status } = spawnSync('npm', args, { stdio: ['ignore', 2, 2], shell: process.platform === 'win32' })
  if (status !== 0) process.exit(status ?? 1)
}

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
if (major < 20 || (major === 20 && minor < 20)) {
  console.error(`Porthole needs Node.js 20.20 or later. This is ${process.version}.`)
  process.exit(1)
}

// npm writes its record of node_modules last. The stamp covers a lock file that was touched and not changed.
const stamp = 'node_modules/.lock-digest'
const digest = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex')
const isInstalled =
  changedAt('node_modules/.package-lock.json') + 2000 >= changedAt('package-lock.json') ||
  (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest)
if (!isInstalled) {
  console.error('Installing dependencies…')
  npm('ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error')
  writeFileSync(stamp, digest)
}

const sources = [
  'src',
  'languages',
  'scripts/build.ts',
  'scripts/languages',
  'vite.config.ts',
  'package-lock.json',
]
if (
  process.argv.includes('--build') &&
  changedAt('dist/server/cli.js') < Math.max(...sources.map(changedAt))
) {
  console.error('Building…')
  npm('run', '-s', 'build')
}
