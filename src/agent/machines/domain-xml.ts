import { isIPv6 } from 'node:net'
import { create } from 'xmlbuilder2'
import type { Machine } from '#platform/ports/hypervisor.ts'

export interface DomainSetting {
  /** `kvm`, or `qemu` on a host without it. */
  type: string
  name: string
  diskPath: string
  seedPath: string
  logPath: string
  bridge: string
  filter: string | undefined
}

const toXml = (tree: object): string => create(tree).end({ headless: true, prettyPrint: true })

export function volumeXml(name: string, megabytes: number): string {
  const target = { format: { '@type': 'qcow2' }, compat: '1.1' }
  return toXml({ volume: { name, capacity: { '@unit': 'MiB', '#': megabytes }, allocation: 0, target } })
}

function disk(dev: string, format: string, file: string): object {
  return {
    '@type': 'file',
    '@device': 'disk',
    driver: { '@name': 'qemu', '@type': format },
    source: { '@file': file },
    target: { '@dev': dev, '@bus': 'virtio' },
  }
}

function networkCard({ mac, addresses, networking }: Machine, { bridge, filter }: DomainSetting): object {
  const parameter = addresses.map(({ ip }) => ({ '@name': isIPv6(ip) ? 'IPV6' : 'IP', '@value': ip }))
  return {
    '@type': 'bridge',
    mac: { '@address': mac },
    source: { '@bridge': bridge },
    model: { '@type': 'virtio' },
    link: { '@state': networking ? 'up' : 'down' },
    ...(filter && { filterref: { '@filter': filter, parameter } }),
  }
}

export function domainXml(machine: Machine, setting: DomainSetting): string {
  return toXml({
    domain: {
      '@type': setting.type,
      name: setting.name,
      uuid: machine.uuid,
      title: machine.hostname,
      memory: { '@unit': 'MiB', '#': machine.ram },
      vcpu: machine.cpu,
      os: { type: 'hvm', boot: { '@dev': 'hd' } },
      features: { acpi: {}, apic: {} },
      ...(setting.type === 'kvm' && { cpu: { '@mode': 'host-model' } }),
      devices: {
        // The seed is a disk, since the kernels of cloud images often lack a driver for CD drives.
        disk: [
          disk('vda', 'qcow2', setting.diskPath),
          { ...disk('vdb', 'raw', setting.seedPath), readonly: {} },
        ],
        interface: networkCard(machine, setting),
        serial: { '@type': 'pty', log: { '@file': setting.logPath, '@append': 'on' } },
        input: { '@type': 'tablet', '@bus': 'usb' },
        // A socket of libvirt's choosing, so that no port is open.
        graphics: { '@type': 'vnc', listen: { '@type': 'socket' } },
        rng: { '@model': 'virtio', backend: { '@model': 'random', '#': '/dev/urandom' } },
      },
    },
  })
}
