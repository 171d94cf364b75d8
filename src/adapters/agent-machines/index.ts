import { bindMachineOperations, CONSOLE_PATH } from '#agent/machines/protocol.ts'
import { refusal } from '#agent/machines/refusals.ts'
import type { Hypervisor } from '#platform/ports/hypervisor.ts'
import type { Ipmi } from '#platform/ports/ipmi.ts'
import type { AgentAddress } from '#platform/ports/web-host.ts'
import { callAgent } from '../agent-host/index.ts'
import { openPinnedStream } from '../pinned-socket.ts'

/** A host that runs the machine agent: libvirt, and the IPMI controllers that it can reach. */
export function connectMachineAgent(address: AgentAddress): Hypervisor & Ipmi {
  const calls = bindMachineOperations(callAgent(address))
  return {
    ...calls,
    async openConsole(id, signal) {
      // Asked first, since a WebSocket that is refused carries no reason.
      const machine = (await calls.listMachines(signal)).find((each) => each.id === id)
      if (!machine) throw refusal('machine_missing')
      if (machine.power === 'stopped') throw refusal('machine_stopped')
      const request = { path: `${CONSOLE_PATH}${id}`, authorization: `Bearer ${address.token}` }
      return { stream: await openPinnedStream(address, request, signal), password: null }
    },
  }
}
