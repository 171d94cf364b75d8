import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { freePort } from './free-port.ts'

/** OpenIPMI's simulated controller. Its chassis is a script that keeps the power in a file, and logs each change. */
export async function startIpmiSimulator(folder: string) {
  const controller = {
    host: '127.0.0.1',
    port: await freePort(),
    username: 'admin',
    password: 'a$ecret',
    cipher_suite: 3,
  }
  const path = (name: string) => join(folder, name)
  const chassis = `#!/bin/sh
    cd "$(dirname "$0")"
    if [ "$1" = get ]; then echo "power:$(cat power)"; exit; fi
    echo "$2 $3" >> changes
    case "$2" in power) echo "$3" > power ;; shutdown) echo 0 > power ;; esac`
  const configuration = `name "test"
    set_working_mc 0x20
    startlan 1
      addr ${controller.host} ${controller.port}
      priv_limit admin
      allowed_auths_admin md5
      guid 0123456789abcdef0123456789abcdef
    endlan
    chassis_control "${path('chassis')}"
    user 2 true "${controller.username}" "${controller.password}" admin 10 md5\n`
  await mkdir(path('ipmi-state'))
  await writeFile(path('chassis'), chassis, { mode: 0o700 })
  await writeFile(path('power'), '1')
  await writeFile(path('changes'), '')
  await writeFile(path('lan.conf'), configuration)
  await writeFile(
    path('bmc.emu'),
    'mc_setbmc 0x20\nmc_add 0x20 0 no-device-sdrs 0x23 9 8 0x9f 0x1291 0xf02\nmc_enable 0x20\n',
  )
  const child = spawn(
    'ipmi_sim',
    ['-n', '-c', path('lan.conf'), '-f', path('bmc.emu'), '-s', path('ipmi-state')],
    {
      stdio: 'ignore',
    },
  )
  const exited = once(child, 'exit')
  return {
    controller,
    changes: async () => (await readFile(path('changes'), 'utf8')).split('\n').filter(Boolean),
    close: () => (child.kill(), exited),
  }
}
