import { join } from 'node:path'
import { commandRunSchema, type CommandRun, type SiteTools } from '#platform/ports/web-host-tools.ts'
import { isDueAt } from '#shared/cron.ts'
import { sendmailOf } from '../mail/site-sendmail.ts'
import { findScheduledCommand } from '../site-rules.ts'
import { messageOf } from '../system/errors.ts'
import { CommandFailure, startCommand } from '../system/run-command.ts'
import { readStateFile, writeStateFile } from '../system/state-file.ts'
import type { HostContext, Site } from './host-context.ts'

export type Scheduler = Pick<SiteTools, 'listCommandRuns' | 'runScheduledCommand'> & {
  stop: () => Promise<void>
}

const MINUTE = 60_000
const LONGEST_RUN_SECONDS = 3600
const KEPT_CHARACTERS = 8000

/** The customer's line reaches the shell as a variable, which other users cannot read as they can arguments. */
const SCRIPT = `exec 2>&1; cd "$HOME/public" || cd "$HOME"
php() { command "php$PHP_VERSION" -d "mysqli.default_socket=$MYSQL_UNIX_PORT" -d "pdo_mysql.default_socket=$MYSQL_UNIX_PORT" \${NO_MAIL:+-d sendmail_path=/bin/false} \${SENDMAIL:+-d "sendmail_path=$SENDMAIL"} \${PREVIEW_SCRIPT:+-d "auto_prepend_file=$PREVIEW_SCRIPT"} "$@"; }
eval "$SCHEDULED_COMMAND"`

/** The agent is its own cron: sites need no `passwd` entry or crontab, and each run's output is kept. */
export function startScheduler(
  host: HostContext,
  sites: { all: () => Site[]; find: (key: string) => Site },
): Scheduler {
  const running = new Map<string, Promise<CommandRun>>()
  const kills = new Set<() => void>()
  const recordOf = (site: Site, id: number): string => join(site.paths.logs, `command-${id}.json`)

  async function execute(site: Site, id: number): Promise<CommandRun> {
    const started = new Date()
    const { output, ended, kill } = startCommand(['bash', '-c', SCRIPT], {
      as: site.account,
      deadlineSeconds: LONGEST_RUN_SECONDS,
      env: {
        SCHEDULED_COMMAND: findScheduledCommand(site.state, id).command,
        HOME: site.paths.home,
        TMPDIR: site.paths.temp,
        PHP_VERSION: site.state.php.version,
        MYSQL_UNIX_PORT: host.layout.mariadb.socket,
        PREVIEW_SCRIPT: site.state.preview ? host.layout.previewScript : '',
        NO_MAIL: host.local || site.state.preview ? '1' : '',
        SENDMAIL: sendmailOf(host.layout, site) ?? '',
      },
    })
    kills.add(kill)
    let text = ''
    output.setEncoding('utf8').on('data', (more: string) => (text = (text + more).slice(-KEPT_CHARACTERS)))
    const exitCode = await ended.then(
      () => 0,
      (error: unknown) =>
        error instanceof CommandFailure && typeof error.ending === 'number' ? error.ending : null,
    )
    kills.delete(kill)
    const run = {
      id,
      startedAt: started.toISOString(),
      seconds: (Date.now() - started.getTime()) / 1000,
      exitCode,
      output: text,
    }
    await writeStateFile(recordOf(site, id), run)
    return run
  }

  function runOnce(site: Site, id: number): Promise<CommandRun> {
    const name = recordOf(site, id)
    const run = running.get(name) ?? execute(site, id).finally(() => running.delete(name))
    running.set(name, run)
    return run
  }

  async function runIfDue(
    site: Site,
    { id, schedule }: { id: number; schedule: string },
    minute: Date,
  ): Promise<void> {
    if (isDueAt(schedule, minute)) await runOnce(site, id)
  }

  let lastMinute = Math.floor(Date.now() / MINUTE)
  const timer = setInterval(() => {
    const minute = Math.floor(Date.now() / MINUTE)
    if (minute <= lastMinute) return
    lastMinute = minute
    for (const site of sites.all().filter(({ state }) => !state.suspended)) {
      for (const command of site.state.commands?.filter(({ enabled }) => enabled) ?? []) {
        runIfDue(site, command, new Date(minute * MINUTE)).catch((error: unknown) =>
          host.log.warn(
            { site: site.state.key, reason: messageOf(error) },
            'A scheduled command could not run',
          ),
        )
      }
    }
  }, 1000)

  return {
    runScheduledCommand: async (key, id) => runOnce(sites.find(key), id),
    async listCommandRuns(key) {
      const site = sites.find(key)
      const runs = (site.state.commands ?? []).map(({ id }) =>
        readStateFile(recordOf(site, id), commandRunSchema),
      )
      return (await Promise.all(runs)).filter((run) => run !== undefined)
    },
    async stop() {
      clearInterval(timer)
      for (const kill of kills) kill()
      await Promise.allSettled(running.values())
    },
  }
}
