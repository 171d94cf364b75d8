import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { Agent } from 'node:https'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import acme from 'acme-client'
import { makeCertificate, visitSecurely } from './certificates.ts'
import { freePort } from './free-port.ts'

export const missingPebble = existsSync('/usr/bin/pebble') ? [] : ['pebble']

/** A private ACME authority on loopback that demands account binding, and really checks its challenges. */
export async function startPebble(options: { dnsServer: string; httpPort: number; lifeHours: number }) {
  const folder = mkdtempSync(join(tmpdir(), 'porthole-pebble-'))
  const file = (name: string, text: string) => (writeFileSync(join(folder, name), text), join(folder, name))
  const { crt, key } = await makeCertificate('localhost', { names: ['localhost', '127.0.0.1'] })
  const [port, managementPort] = [await freePort(), await freePort()]
  const binding = { kid: 'porthole', hmacKey: randomBytes(32).toString('base64url') }
  const pebble = {
    listenAddress: `127.0.0.1:${port}`,
    managementListenAddress: `127.0.0.1:${managementPort}`,
    certificate: file('crt.pem', crt),
    privateKey: file('key.pem', key),
    httpPort: options.httpPort,
    certificateValidityPeriod: options.lifeHours * 3600,
    externalAccountBindingRequired: true,
    externalAccountMACKeys: { [binding.kid]: binding.hmacKey },
  }
  const flags = ['-config', file('config.json', JSON.stringify({ pebble })), '-dnsserver', options.dnsServer]
  const env = { PEBBLE_VA_NOSLEEP: '1', PEBBLE_AUTHZREUSE: '0', PEBBLE_WFE_NONCEREJECT: '0' }
  const server = spawn('/usr/bin/pebble', flags, { env, stdio: 'ignore' })
  const exited = once(server, 'exit')
  Object.assign(acme.axios.defaults, { httpsAgent: new Agent({ ca: crt }), proxy: false })

  let root: string | undefined
  while (
    !(root = (await visitSecurely(managementPort, 'localhost', crt, '/roots/0').catch(() => undefined))?.body)
  ) {
    if (server.exitCode !== null) throw new Error('Pebble did not start')
    await sleep(100)
  }
  return {
    root,
    settings: {
      directoryUrl: `https://127.0.0.1:${port}/dir`,
      email: 'ops@provider.example',
      binding,
      dnsWaitSeconds: 0,
    },
    async stop() {
      server.kill('SIGTERM')
      await exited
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
