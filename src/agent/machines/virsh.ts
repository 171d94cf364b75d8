import { text } from 'node:stream/consumers'
import { Refusal } from '#platform/ports/refusal.ts'
import { hasProgram } from '../system/programs.ts'
import { streamCommand } from '../system/run-command.ts'

/** Runs one command of virsh, and gives what it printed. */
export type Virsh = (...command: string[]) => Promise<string>

const PACKAGES = { virsh: 'libvirt-clients', genisoimage: 'genisoimage', ipmitool: 'ipmitool' }

/** Asked at each use, so that a host which only reaches IPMI controllers needs no libvirt. */
export function requireProgram(name: keyof typeof PACKAGES): string {
  if (hasProgram(name)) return name
  throw new Refusal(
    'package_missing',
    `This host lacks a program. Its provider can install ${PACKAGES[name]}.`,
  )
}

export function openVirsh(uri: string): Virsh {
  return async (...command) =>
    text(
      streamCommand([requireProgram('virsh'), '--quiet', '--connect', uri, ...command], {
        deadlineSeconds: 850,
      }),
    )
}

/** The number on the line that starts with `label`, as in "Capacity: 1024 bytes" or "net.0.tx.bytes=7". */
export function numberAfter(label: string, output: string): number | undefined {
  const line = output.split('\n').find((each) => each.trim().startsWith(label))
  return line === undefined ? undefined : parseFloat(line.trim().slice(label.length))
}

/** The words of each line of a table. */
export function rowsOf(output: string): string[][] {
  return output
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => line.trim().split(/\s+/))
}
