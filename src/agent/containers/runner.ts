import type { ContainerReport, ContainerState } from '#platform/ports/web-host-containers.ts'
import type { DaemonOptions } from '../system/daemon.ts'
import type { Account } from '../system/run-command.ts'

export const CACHE_MEGABYTES = 256

export interface Placed extends ContainerState {
  /** Unique on the host. */
  name: string
  account: Account
  /** In a folder that only the site's user may enter. */
  socket: string
  /** For the agent's own files about it. */
  folder: string
}

export interface Launch extends Pick<DaemonOptions, 'command' | 'as'> {
  /** A socket's path or a port of loopback. */
  place: string | number
}

/** One way to run a site's services. */
export interface Runner {
  offers(): Promise<ContainerReport['offers']>
  /** Gets it ready, and gives the command that runs it in the foreground. */
  launch(container: Placed): Promise<Launch>
  /** After its command has ended. */
  halt(name: string): Promise<void>
  /** Deletes its data. */
  erase(name: string): Promise<void>
}

/** Neither opens a port or keeps anything on disk. */
export function cacheCommand(service: 'redis' | 'memcached', socket: string): [string, ...string[]] {
  if (service === 'memcached')
    return ['memcached', '-s', socket, '-a', '0600', '-m', `${CACHE_MEGABYTES}`, '-v']
  const settings = {
    port: '0',
    unixsocket: socket,
    unixsocketperm: '600',
    save: '',
    maxmemory: `${CACHE_MEGABYTES}mb`,
    'maxmemory-policy': 'allkeys-lru',
  }
  return ['redis-server', ...Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value])]
}
