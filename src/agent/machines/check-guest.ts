import { randomUUID } from 'node:crypto'
import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { machineSchema } from '#platform/ports/hypervisor.ts'
import { messageOf } from '../system/errors.ts'
import { libvirtDriver, type LibvirtOptions } from './libvirt.ts'
import { openVirsh, type Virsh } from './virsh.ts'

const BOOT_SECONDS = 300
/** The highest that there is, so no server of the portal has it. */
const id = 998_999_999

/** Takes a throwaway machine through the driver's first boot. Answers whether cloud-init finished from its seed. */
export async function checkGuest(
  options: LibvirtOptions & { libvirt: string; image: string },
  say: (line: string) => void,
  virsh: Virsh = openVirsh(options.libvirt),
): Promise<boolean> {
  const driver = libvirtDriver(virsh, { ...options, data: resolve(options.data) })
  try {
    const machine = machineSchema.parse({
      id,
      uuid: randomUUID(),
      hostname: 'porthole-check',
      image: options.image,
      cpu: 1,
      ram: 1024,
      disk: 20 * 1024,
      mac: '06:00:00:00:00:01',
      addresses: [{ ip: '192.0.2.2', prefix: 24, gateway: '192.0.2.1' }],
      nameservers: [],
      networking: false,
      sshKeys: [],
      passwordHash: null,
    })
    await driver.removeMachine(id)
    await driver.createMachine(machine)
    await driver.setPower(id, 'start')
    say(`The guest has started. Waiting up to ${BOOT_SECONDS} seconds for cloud-init.`)
    let log = ''
    for (let second = 0; second < BOOT_SECONDS; second += 1) {
      log = await driver.readConsoleLog(id)
      const finished = /Cloud-init .* finished .*DataSourceNoCloud/.exec(log)
      if (finished) {
        say(`Passed: ${finished[0]}`)
        return true
      }
      await sleep(1000)
    }
    say(`Failed: cloud-init did not finish. The console ends with:\n${log.slice(-2000)}`)
  } catch (error) {
    say(`Failed: ${messageOf(error)}`)
  } finally {
    await driver.removeMachine(id).catch((error: unknown) => say(`Could not clean up: ${messageOf(error)}`))
  }
  return false
}
