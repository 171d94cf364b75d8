import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
import { rm, writeFile } from 'node:fs/promises'
import { StartupError } from '#platform/startup-error.ts'
import {
  hasProgram,
  missingDaemons,
  missingOptionalPackages,
  missingWordpress,
  phpVersions,
  SYSTEM_PATH,
} from './system/programs.ts'

const extensions = ['gd', 'xml', 'mbstring', 'curl']
/** The units that these packages enable, which would take the agent's ports at the next boot. */
const units: Partial<Record<string, string>> = {
  'nginx-light': 'nginx',
  'mariadb-server': 'mariadb',
  'proftpd-core': 'proftpd',
  postfix: 'postfix',
  'dovecot-imapd': 'dovecot',
  opendkim: 'opendkim',
}

/** What installing needs of the machine. */
export interface Machine {
  run(command: string[]): Promise<void>
  /** Debian asks this script before a package starts its service. */
  policyFile: string
  hasSystemd: boolean
}

export function missingExtensions(): string[] {
  const has = (name: string): boolean =>
    phpVersions().some((version) => {
      const folder = `/etc/php/${version}/mods-available`
      return existsSync(folder) && readdirSync(folder).includes(`${name}.ini`)
    })
  return extensions.filter((name) => !has(name)).map((name) => `php-${name}`)
}

/** The packages' own services neither start now nor at boot: the agent runs the daemons itself. */
export async function installPackages(packages: string[], machine: Machine): Promise<void> {
  const ownsPolicy = !existsSync(machine.policyFile)
  if (ownsPolicy) await writeFile(machine.policyFile, '#!/bin/sh\nexit 101\n', { mode: 0o755 })
  // WordPress brings Apache's PHP module along unless `php` is named.
  const wanted = packages.includes('wordpress') ? [...packages, 'php'] : packages
  try {
    await machine.run(['apt-get', 'update'])
    await machine.run(['apt-get', 'install', '--yes', '--no-install-recommends', ...wanted])
  } finally {
    if (ownsPolicy) await rm(machine.policyFile, { force: true })
  }
  const enabled = packages.flatMap((name) => units[name] ?? [])
  if (machine.hasSystemd && enabled.length > 0) await machine.run(['systemctl', 'disable', ...enabled])
}

async function runVisibly([program = '', ...args]: string[]): Promise<void> {
  const env = { ...process.env, PATH: SYSTEM_PATH, DEBIAN_FRONTEND: 'noninteractive' }
  const child = spawn(program, args, { env, stdio: ['ignore', 'inherit', 'inherit'] })
  await once(child, 'exit')
  if (child.exitCode !== 0) throw new StartupError(`${program} ${args[0]} failed. Its own message is above.`)
}

/** Installs what this machine lacks, and does nothing where it lacks nothing. */
export async function setUpHost(): Promise<void> {
  const required = [...missingDaemons(), ...missingExtensions(), ...missingWordpress()]
  const missing = [...required, ...missingOptionalPackages()]
  if (missing.length === 0) return
  if (!hasProgram('apt-get'))
    throw new StartupError(
      `--install needs Debian’s apt-get. Install these another way: ${missing.join(' ')}`,
    )
  if (process.getuid?.() !== 0) throw new StartupError(`--install needs root, for: ${missing.join(' ')}`)
  const hasSystemd = existsSync('/run/systemd/system')
  await installPackages(missing, { run: runVisibly, policyFile: '/usr/sbin/policy-rc.d', hasSystemd })
}
