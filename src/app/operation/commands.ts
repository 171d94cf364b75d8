import type { Command } from 'commander'
import type { Closer } from '../closer.ts'
import { readConfig, type Config, type Flags } from '../config.ts'
import { runOnce } from '../run-until-stopped.ts'

type Upkeep = typeof import('./upkeep.ts')

function run(
  flags: Flags,
  action: (upkeep: Upkeep, config: Config, closer: Closer) => Promise<string>,
): Promise<void> {
  return runOnce(async (closer) => {
    const config = readConfig('production', process.env, flags)
    process.stdout.write(`${await action(await import('./upkeep.ts'), config, closer)}\n`)
  })
}

export function addUpkeepCommands(program: Command): void {
  const command = (usage: string, description: string): Command =>
    program
      .command(usage)
      .description(description)
      .option('--data <folder>', "the portal's data folder (default: .data/portal)")

  command('backup <file>', 'write the database and the files to one new file').action(
    (file: string, flags: Flags) =>
      run(flags, (upkeep, config, closer) => upkeep.backUpToFile(config, closer, file)),
  )
  command('restore <file>', 'fill an empty database from a backup').action((file: string, flags: Flags) =>
    run(flags, (upkeep, config, closer) => upkeep.restoreFromFile(config, closer, file)),
  )
  command('move-database', 'copy the embedded database to the server in DATABASE_URL').action(
    (flags: Flags) => run(flags, (upkeep, config, closer) => upkeep.moveToServer(config, closer)),
  )
  command('rotate-key', 'replace the secret key, while the portal is stopped').action((flags: Flags) =>
    run(flags, (upkeep, config, closer) =>
      upkeep.rotateKey(config, closer, process.env.PORTHOLE_NEW_SECRET_KEY?.trim() || undefined),
    ),
  )
}
