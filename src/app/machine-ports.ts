import { connectMachineAgent } from '#adapters/agent-machines/index.ts'
import { connectProxmox } from '#adapters/proxmox/index.ts'
import type { SandboxMachines } from '#adapters/sandbox-machines/index.ts'
import type { Ports } from '#platform/platform.ts'
import { Refusal } from '#platform/ports/refusal.ts'

/** `sandbox` is given in the demo only. */
export function machinePorts(sandbox?: SandboxMachines): Pick<Ports, 'hypervisor' | 'ipmi'> {
  function twin(): SandboxMachines {
    if (!sandbox) throw new Refusal('no_sandbox', 'The sandbox exists only in the demo.')
    return sandbox
  }
  return {
    hypervisor(address) {
      if (address.driver === 'sandbox') return twin().hypervisor(address.name)
      return address.driver === 'proxmox' ? connectProxmox(address) : connectMachineAgent(address)
    },
    ipmi: (address) => (address.driver === 'sandbox' ? twin().ipmi : connectMachineAgent(address)),
  }
}
