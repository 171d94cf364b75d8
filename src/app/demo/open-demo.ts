import { join } from 'node:path'
import * as z from 'zod'
import { connectAgentHost } from '#adapters/agent-host/index.ts'
import { openDiskFiles } from '#adapters/disk-files/index.ts'
import { sandboxAuthority } from '#adapters/sandbox-authority/index.ts'
import { openSandboxDns } from '#adapters/sandbox-dns/index.ts'
import { openSandboxEdge } from '#adapters/sandbox-edge/index.ts'
import { openSandboxGateway } from '#adapters/sandbox-gateway/index.ts'
import { startSandboxHost } from '#adapters/sandbox-host/index.ts'
import { openSandboxMachines } from '#adapters/sandbox-machines/index.ts'
import { openSandboxMailer } from '#adapters/sandbox-mail/index.ts'
import { sandboxPayouts } from '#adapters/sandbox-payouts/index.ts'
import { openSandboxRegistrar } from '#adapters/sandbox-registrar/index.ts'
import { sandboxVatRegister } from '#adapters/sandbox-vat/index.ts'
import { sandboxWebhooks } from '#adapters/sandbox-webhooks/index.ts'
import type { SandboxControls } from '#features/sandbox/server/index.ts'
import { ShiftedClock } from '#platform/clock.ts'
import { createLogger, type Logger } from '#platform/log.ts'
import type { Ports } from '#platform/platform.ts'
import { defineSetting } from '#platform/settings.ts'
import type { Closer } from '../closer.ts'
import type { Config } from '../config.ts'
import { machinePorts } from '../machine-ports.ts'
import { openDatabase } from '../open-database.ts'
import type { Pages } from '../pages.ts'
import { assemblePortal, type Portal } from '../portal.ts'
import { openSecrets } from '../secret-key.ts'
import { useDemoHost } from './demo-hosts.ts'
import { demoDetails } from './logins.ts'
import { passTime } from './pass-time.ts'
import { seed, seedState, UnfinishedSeed } from './seed.ts'

export interface Demo extends Portal {
  clock: ShiftedClock
  controls: SandboxControls
}

const clockShift = defineSetting('demo-clock-shift', z.number(), 0)

/** The portal on sandbox twins and demo data, with its worker running and not yet listening. */
export async function openDemo(
  config: Config,
  closer: Closer,
  {
    pages,
    log = createLogger(config.logLevel),
    morePorts,
  }: { pages?: Pages; log?: Logger; morePorts?: Partial<Ports> } = {},
): Promise<Demo> {
  const database = await openDatabase(config, log, closer)
  const { db } = database
  const state = await seedState.read(db)
  if (state === 'begun')
    throw new UnfinishedSeed('The demo data in this database was never finished. Empty it.')

  const secrets = await openSecrets(config, db)
  const clock = new ShiftedClock()
  clock.shiftMs = await clockShift.read(db)
  const gateway = await openSandboxGateway(db, clock)
  const mailer = await openSandboxMailer(db, clock)
  const sandboxHost = await startSandboxHost({ dataDir: join(config.dataDir, 'sandbox-host') })
  closer.add(() => sandboxHost.close())
  const ports: Ports = {
    authorities: { free: sandboxAuthority(clock), paid: sandboxAuthority(clock) },
    dns: await openSandboxDns(db),
    edge: await openSandboxEdge(db),
    files: openDiskFiles(join(config.dataDir, 'files')),
    gateway,
    paypal: gateway,
    payouts: sandboxPayouts,
    registrar: await openSandboxRegistrar(db, clock),
    vatRegister: sandboxVatRegister,
    inbox: { webhookSecret: 'sandbox' },
    mailer,
    sms: mailer.sms,
    webhooks: sandboxWebhooks,
    webHost: (address) => (address.driver === 'sandbox' ? sandboxHost : connectAgentHost(address)),
    ...machinePorts(await openSandboxMachines(db, clock)),
    ...morePorts,
  }
  const controls: SandboxControls = {
    messages: () => mailer.messages(),
    charges: () => gateway.charges(),
    confirm: (reference, approve) => gateway.confirm(reference, approve),
    moveClock: (to) =>
      passTime(demo, to, (time) => {
        clock.set(time)
        return clockShift.write(db, clock.shiftMs)
      }),
  }
  const parts = {
    foundations: { database, clock, secrets, log, ports },
    pages,
    demo: { details: demoDetails, controls },
  }
  const demo: Demo = { ...(await assemblePortal(config, parts, closer)), clock, controls }

  if (state === 'empty') {
    await seed(demo)
  } else {
    await useDemoHost(demo.platform, { driver: 'sandbox' })
    await demo.worker.start()
  }
  return demo
}
