import type { Command } from 'commander'
import { runOnce } from '../../run-until-stopped.ts'
import type { ApiFlags } from './run-call.ts'

export function addApiCommand(program: Command): void {
  program
    .command('api [call] [fields...]')
    .description('make a call to a portal, or list its calls')
    .option('--url <address>', 'the portal (default: PORTHOLE_URL). The API token is PORTHOLE_TOKEN.')
    .option('--json', 'print the data as JSON')
    .option('--describe', "print the call's fields, and do not make it")
    .option('--all', 'fetch every page of a list')
    .option('--no-wait', 'do not follow the task that the call starts')
    .option('--file <path>', 'the file to upload, or to download to')
    .option('--idempotency-key <key>', 'so that repeating the command cannot spend twice')
    .addHelpText(
      'after',
      '\nA field is name=text, name:=JSON or name@=FILE (- for standard input). Write filter[status] as filter.status.',
    )
    .action((name: string | undefined, words: string[], flags: ApiFlags) =>
      runOnce(async () => (await import('./run-call.ts')).runCall(name, words, flags)),
    )
}
