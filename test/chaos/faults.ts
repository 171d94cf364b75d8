import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import { describeTables } from '#platform/db/catalog.ts'
import { agentPid } from '#test/support/hosts.ts'
import type { Dice } from './dice.ts'
import type { Installation } from './installation.ts'

/** While the switch is on, about a third of the database's writes fail as PostgreSQL's do on a full disk. */
async function fitFullDisk({ platform: { database } }: Installation) {
  const run = (text: string) => sql.raw(text).execute(database.db)
  await run(`create schema chaos; create table chaos.disk as select '-infinity'::timestamptz as full_until;
    create function chaos.refuse() returns trigger language plpgsql security definer as $$ begin
      if random() < 0.3 and clock_timestamp() < (select full_until from chaos.disk) then
        raise 'could not extend file: No space left on device' using errcode = 'disk_full';
      end if;
      return null;
    end $$`)
  for (const { name } of await describeTables(database.db))
    await run(
      `create trigger full_disk before insert or update or delete on ${name} execute function chaos.refuse()`,
    )
  return () => run(`update chaos.disk set full_until = now() + interval '1.5 seconds'`)
}

/** Causes `count` faults, about one a second, which overlap. Answers with how many there were of each kind. */
export async function prepareFaults(installation: Installation, { below, pick }: Dice) {
  const { apis, workers, postgres, links, hostDir } = installation
  const fillDisk = await fitFullDisk(installation)
  const ending: Promise<unknown>[] = []
  const faults: [weight: number, name: string, cause: () => unknown][] = [
    [3, 'API process killed', () => pick(apis).kill()],
    [3, 'worker killed', () => pick(workers).kill()],
    [1, 'agent killed', () => process.kill(agentPid(hostDir), 'SIGKILL')],
    [2, 'database crashed', () => postgres.crash()],
    [2, 'database disk full', fillDisk],
  ]
  for (const [name, link] of Object.entries(links)) {
    for (const fault of ['slow', 'absent', 'deaf', 'wrong'] as const) {
      const cause = () => (
        link.set(fault),
        ending.push(sleep(1500 + below(3000)).then(() => link.set(undefined)))
      )
      faults.push([name === 'gateway' ? 2 : 1, `${name} ${fault}`, cause])
    }
  }
  const bag = faults.flatMap((fault) => Array.from({ length: fault[0] }, () => fault))

  return async (count: number) => {
    const caused: Record<string, number> = {}
    for (let done = 0; done < count; await sleep(600 + below(1200))) {
      const [, name, cause] = pick(bag)
      try {
        await cause()
      } catch {
        // What it was aimed at is down already.
        continue
      }
      caused[name] = (caused[name] ?? 0) + 1
      done += 1
    }
    await Promise.all([...ending, sleep(1500)])
    return caused
  }
}
