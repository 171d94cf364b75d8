import type { ServiceStatus } from '#features/services/contract.ts'

export type PowerStatus = 'running' | 'stopped' | 'unknown'
export type ServerAction = 'start' | 'stop' | 'reboot' | 'connect' | 'disconnect' | 'console' | 'change'

export interface ServerState {
  status: ServiceStatus
  power_status: PowerStatus
  is_host_reachable: boolean
  networking: boolean
  task: { title: string } | null
}

const statusReasons = {
  pending: 'This server has not been set up yet.',
  suspended: 'This server is suspended.',
  cancelled: 'This server has been deleted.',
}

/** Why a server's present state forbids an action. The API refuses with it, and the buttons show it. */
export function obstacleTo(
  action: ServerAction,
  server: ServerState,
): { code: string; reason: string } | undefined {
  const { status, power_status: power, networking, task } = server
  const wrongState = (reason: string): { code: string; reason: string } => ({ code: 'wrong_state', reason })
  if (status !== 'active') return { code: 'service_not_active', reason: statusReasons[status] }
  if (task && action !== 'console')
    return { code: 'server_busy', reason: `Wait until “${task.title}” has ended.` }
  if (!server.is_host_reachable)
    return {
      code: 'host_unreachable',
      reason: 'This server’s host does not answer. Try again in a few minutes.',
    }
  if (action === 'start' && power === 'running') return wrongState('This server is running already.')
  if (action === 'stop' && power === 'stopped') return wrongState('This server is stopped already.')
  if ((action === 'reboot' || action === 'console') && power === 'stopped')
    return wrongState('This server is stopped. Start it first.')
  if (action === 'connect' && networking) return wrongState('Networking is on already.')
  if (action === 'disconnect' && !networking) return wrongState('Networking is off already.')
  return undefined
}
