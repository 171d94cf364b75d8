import type { Command } from 'commander'
import { StartupError } from '#platform/startup-error.ts'
import { Closer } from '../closer.ts'
import { readConfig, type Flags } from '../config.ts'

async function recover(email: string, flags: Flags, closer: Closer): Promise<string> {
  const config = { ...readConfig('production', process.env, flags), logLevel: 'silent' }
  await (await import('../examine-portal.ts')).requireCurrentDatabase(config)
  const { platform } = await (await import('../production.ts')).openProduction(config, closer)
  const { recoverLogin } = await import('#features/accounts/server/index.ts')
  const { systemWork } = await import('#platform/work.ts')
  return systemWork(
    platform,
    'command:recover-admin',
  )(async (work) => {
    const staff = await work.db
      .selectFrom('users')
      .select(['id', 'email', 'staff_roles'])
      .where('is_staff', '=', true)
      .execute()
    const administrators = staff.filter((user) => user.staff_roles.includes('administrator'))
    const user = administrators.find((one) => one.email === email.trim().toLowerCase())
    if (user) return recoverLogin(work, user.id)
    throw new StartupError(
      administrators.length > 0
        ? `No administrator has that address. These do: ${administrators.map((one) => one.email).join(', ')}`
        : 'This portal has no administrator yet. `porthole serve` prints the link that makes one.',
    )
  })
}

export function addRecoverAdminCommand(program: Command): void {
  program
    .command('recover-admin')
    .description("take an administrator's second factor off, and print a link for a new password")
    .argument('<email>', "the administrator's address")
    .option('--data <folder>', 'the data folder (default: .data/portal)')
    .option('--port <number>', 'where the portal listens, if PORTHOLE_URL is not set (default: 4300)')
    .action(async (email: string, flags: Flags) => {
      const closer = new Closer()
      try {
        const link = await recover(email, flags, closer)
        process.stdout.write(`Choose a new password here within an hour:\n\n  ${link}\n`)
      } catch (error) {
        process.stderr.write(`${error instanceof Error ? error.message : String(error)}\n`)
        process.exitCode = 1
      }
      await closer.close()
    })
}
