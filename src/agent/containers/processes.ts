import { runCommand } from '../system/run-command.ts'
import { cacheCommand, type Runner } from './runner.ts'

const PROGRAMS = [
  { service: 'redis', program: 'redis-server' },
  { service: 'memcached', program: 'memcached' },
] as const

/** The machine's own programs, as the site's user. Only those that can keep to a private socket. */
export function processRunner(): Runner {
  return {
    async offers() {
      const found = PROGRAMS.map(async ({ service, program }) => {
        const said = await runCommand([program, '--version']).catch(() => '')
        const [version] = /\d+\.\d+\.\d+/.exec(said) ?? []
        return version ? [{ service, version }] : []
      })
      return (await Promise.all(found)).flat()
    },
    launch({ service, socket, account }) {
      if (service !== 'redis' && service !== 'memcached') throw new Error(`${service} needs Podman.`)
      return Promise.resolve({ command: cacheCommand(service, socket), as: account, place: socket })
    },
    halt: () => Promise.resolve(),
    erase: () => Promise.resolve(),
  }
}
