import type { AgentAddress } from '#platform/ports/web-host.ts'
import { StartupError } from '#platform/startup-error.ts'

export interface SetupFlags {
  data: string
  install?: boolean
  join?: string
  token?: string
}

/** Does what `--install` asks, and answers with what `--join` asks for once the agent listens. */
export async function prepareAgent(flags: SetupFlags): Promise<(address: AgentAddress) => Promise<void>> {
  const { joinPortal, portalOrigin } = await import('#agent/join-portal.ts')
  const { data, install, join, token } = flags
  if (!join !== !token) throw new StartupError('--join and --token go together. The portal shows both.')
  const portal = join && portalOrigin(join)
  if (install) await (await import('#agent/install-packages.ts')).setUpHost()
  return async (address) => {
    if (!portal || !token) return
    const name = await joinPortal(data, { portal, token }, address)
    process.stdout.write(`This host has joined ${portal} as ${name}.\n`)
  }
}
