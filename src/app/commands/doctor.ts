import { resolve } from 'node:path'
import type { Command } from 'commander'
import type { Finding } from '#shared/findings.ts'
import type { Flags } from '../config.ts'

const marks = { ok: 'ok     ', warning: 'warning', failed: 'FAILED ' }

function lines({ status, subject, text, remedy }: Finding): string {
  return `${marks[status]}  ${subject}: ${text}\n${remedy ? `         → ${remedy}\n` : ''}`
}

async function examine(flags: Flags & { host?: boolean }): Promise<Finding[]> {
  if (!flags.host) return (await import('../examine-portal.ts')).examinePortal(flags)
  const { diagnoseHost } = await import('#agent/diagnose-host.ts')
  return diagnoseHost(resolve(flags.data ?? '/var/lib/porthole-agent'))
}

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('say what is wrong with this portal or host, and how to mend it')
    .option('--host', 'examine a web host instead of a portal')
    .option(
      '--data <folder>',
      'the data folder (default: .data/portal, or /var/lib/porthole-agent for a host)',
    )
    .option('--port <number>', 'where the portal listens (default: 4300)')
    .option('--json', 'print the findings as JSON')
    .action(async (flags: Flags & { host?: boolean; json?: boolean }) => {
      const findings = await examine(flags).catch((error: unknown): Finding[] => [
        {
          subject: 'Start',
          status: 'failed',
          text: error instanceof Error ? error.message : String(error),
          remedy:
            'Run the doctor as the same user, and with the same environment, as the process that it examines.',
        },
      ])
      process.stdout.write(
        flags.json ? `${JSON.stringify(findings, null, 2)}\n` : findings.map(lines).join(''),
      )
      process.exitCode = findings.some(({ status }) => status === 'failed') ? 1 : 0
    })
}
