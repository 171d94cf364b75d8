import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { readFile, statfs } from 'node:fs/promises'
import { connect } from 'node:net'
import { join } from 'node:path'
import { z } from 'zod'
import { failed, passed, warning, type Finding } from '#shared/findings.ts'
import { missingExtensions } from './install-packages.ts'
import { readJoining } from './join-portal.ts'
import { missingDaemons, missingOptionalPackages, missingWordpress, phpVersions } from './system/programs.ts'
import { readStateFile, readText } from './system/state-file.ts'

const lowBytes = 2 * 1024 ** 3

function checkPackages(): Finding[] {
  const lack = (names: string[]): Finding =>
    failed(
      'Packages',
      `Missing: ${names.join(' ')}`,
      `Start the agent with --install, or run: apt-get install --no-install-recommends ${names.join(' ')}`,
    )
  const required = [...missingDaemons(), ...missingExtensions(), ...missingWordpress()]
  const optional = missingOptionalPackages()
  return [
    required.length > 0
      ? lack(required)
      : passed('Packages', `nginx, MariaDB and PHP ${phpVersions().join(', ')} are here.`),
    ...(optional.length > 0
      ? [{ ...lack(optional), subject: 'Optional packages', status: 'warning' as const }]
      : []),
  ]
}

async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1')
  const isOpen = await once(socket, 'connect', { signal: AbortSignal.timeout(3000) }).then(
    () => true,
    () => false,
  )
  socket.destroy()
  return isOpen
}

async function isRunning(dataDir: string): Promise<boolean> {
  const pid = Number(await readText(join(dataDir, 'agent.pid')))
  const command = pid > 0 ? await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '') : ''
  return command.split('\0').includes('agent')
}

async function checkAgent(dataDir: string): Promise<Finding[]> {
  const ports = await readStateFile(
    join(dataDir, 'ports.json'),
    z.object({ port: z.int(), httpPort: z.int() }),
  )
  if (!ports || !(await isRunning(dataDir)))
    return [
      failed(
        'Agent',
        'It is not running.',
        `Start it: porthole agent --data ${dataDir}. Its log says why it ended.`,
      ),
    ]
  const logs = join(dataDir, 'host/daemon-logs')
  return [
    passed('Agent', `It is running, on port ${ports.port}.`),
    (await isListening(ports.httpPort))
      ? passed('Web server', `It listens on port ${ports.httpPort}.`)
      : failed('Web server', `Nothing listens on port ${ports.httpPort}.`, `Read nginx’s log in ${logs}.`),
  ]
}

async function checkDisk(dataDir: string): Promise<Finding> {
  const sites = join(dataDir, 'host')
  const { bavail, bsize } = await statfs(existsSync(sites) ? sites : dataDir)
  const text = `${((bavail * bsize) / 1024 ** 3).toFixed(1)} GB are free.`
  if (bavail * bsize >= lowBytes) return passed('Disk', text)
  return warning('Disk', text, 'Add space, or move sites to another host.')
}

/** Looks at this machine and at the agent's folder, and changes neither. */
export async function diagnoseHost(dataDir: string): Promise<Finding[]> {
  const joining = 'Add the host under Web hosts in the portal, and run the command that it shows.'
  if (!existsSync(join(dataDir, 'identity.json')))
    return [
      ...checkPackages(),
      failed('Agent', `No agent has run in ${dataDir}.`, `Check --data. ${joining}`),
    ]
  const joined = await readJoining(dataDir)
  return [
    ...checkPackages(),
    ...(await checkAgent(dataDir)),
    await checkDisk(dataDir),
    joined
      ? passed('Portal', `It joined ${joined.portal} as ${joined.name}.`)
      : failed('Portal', 'It has joined no portal.', joining),
  ]
}
