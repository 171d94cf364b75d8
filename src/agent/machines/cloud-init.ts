import { createHash } from 'node:crypto'
import { mkdtemp, rename, rm, writeFile } from 'node:fs/promises'
import { isIPv6 } from 'node:net'
import { dirname, join } from 'node:path'
import type { Machine } from '#platform/ports/hypervisor.ts'
import { runCommand } from '../system/run-command.ts'
import { requireProgram } from './virsh.ts'

function userData({ hostname, sshKeys, passwordHash }: Machine): object {
  return {
    hostname: hostname.split('.')[0],
    fqdn: hostname,
    disable_root: false,
    // A new password makes cloud-init run again, which must not change the host's SSH keys.
    ssh_deletekeys: false,
    ssh_pwauth: passwordHash !== null,
    users: [
      {
        name: 'root',
        lock_passwd: passwordHash === null,
        ...(passwordHash && { hashed_passwd: passwordHash }),
        ...(sshKeys.length > 0 && { ssh_authorized_keys: sshKeys }),
      },
    ],
    write_files: [
      {
        path: '/etc/ssh/sshd_config.d/40-root-login.conf',
        content: `PermitRootLogin ${passwordHash ? 'yes' : 'prohibit-password'}\n`,
      },
    ],
  }
}

function networkConfig({ mac, addresses, nameservers }: Machine): object {
  const eth0 = {
    match: { macaddress: mac },
    'set-name': 'eth0',
    addresses: addresses.map(({ ip, prefix }) => `${ip}/${prefix}`),
    routes: addresses.map(({ gateway }) => ({ to: isIPv6(gateway) ? '::/0' : '0.0.0.0/0', via: gateway })),
    nameservers: { addresses: nameservers },
  }
  return { version: 2, ethernets: { eth0 } }
}

/** The files of cloud-init's NoCloud source. They are JSON, which is YAML, so no value can become a key. */
function seedFiles(machine: Machine): Record<string, string> {
  const user = `#cloud-config\n${JSON.stringify(userData(machine))}\n`
  const network = JSON.stringify(networkConfig(machine))
  // cloud-init runs once for each instance id.
  const instance = createHash('sha256').update([machine.uuid, user, network].join()).digest('hex')
  const meta = JSON.stringify({ 'instance-id': instance.slice(0, 32), 'local-hostname': machine.hostname })
  return { 'user-data': user, 'network-config': network, 'meta-data': meta }
}

/** A running machine keeps the file that it has open, and gets this one at its next start. */
export async function writeSeed(machine: Machine, path: string): Promise<void> {
  const folder = await mkdtemp(join(dirname(path), 'seed-'))
  try {
    const files = Object.entries(seedFiles(machine)).map(([name, text]) => ({
      file: join(folder, name),
      text,
    }))
    for (const { file, text } of files) await writeFile(file, text)
    const image = join(folder, 'seed.iso')
    await writeFile(image, '', { mode: 0o600 })
    const options = ['-quiet', '-volid', 'cidata', '-joliet', '-rock', '-output', image]
    await runCommand([requireProgram('genisoimage'), ...options, ...files.map(({ file }) => file)])
    await rename(image, path)
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
