import { sql } from 'kysely'
import type { Clock } from '#platform/clock.ts'
import type { Db } from '#platform/db/tables.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { Registrar, Registration } from '#platform/ports/registrar.ts'
import { addDays, addMonths, dateOf, type CalendarDate } from '#shared/calendar.ts'
import { sandboxSchema } from '../sandbox-schema.ts'

const sandboxAuthCode = 'sandbox-code'
const transferDays = 5
const graceDays = 30

interface Entry extends Registration {
  /** The day from which it is ours. Null for one that is at another registrar. */
  oursFrom: CalendarDate | null
}

/**
 * Registers nothing real. `example` and names that begin with `taken` are at another registrar, and arrive five
 * days after they are asked for with `sandbox-code`. Names that begin with `refused` look free and are refused.
 */
export async function openSandboxRegistrar(db: Db, clock: Clock): Promise<Registrar> {
  await sql`${sandboxSchema}; create table if not exists sandbox.domains (name text primary key, entry jsonb not null)`.execute(
    db,
  )
  const today = (): CalendarDate => dateOf(clock.now())
  const fresh = { reference: '', isLocked: false, isLeaving: false, isPending: false }

  async function find(name: string): Promise<Entry | undefined> {
    const { rows } = await sql<{
      entry: Entry
    }>`select entry from sandbox.domains where name = ${name}`.execute(db)
    const entry = rows[0]?.entry
    if (entry) return addDays(entry.expiresOn, graceDays) < today() ? undefined : entry
    if (!/^(example\.|taken)/.test(name)) return undefined
    const nameservers = ['ns1.elsewhere.example', 'ns2.elsewhere.example']
    return { ...fresh, oursFrom: null, expiresOn: addDays(today(), 100), nameservers }
  }
  async function save(name: string, entry: Entry): Promise<void> {
    await sql`insert into sandbox.domains values (${name}, ${JSON.stringify(entry)})
      on conflict (name) do update set entry = excluded.entry`.execute(db)
  }
  const isOurs = (entry: Entry | undefined): entry is Entry =>
    Boolean(entry?.oursFrom && entry.oursFrom <= today())
  async function own(name: string): Promise<Entry> {
    const entry = await find(name)
    if (!isOurs(entry)) throw new Refusal('not_ours', 'The registry no longer has this domain with us.')
    return entry
  }

  return {
    isSandbox: true,
    async available(names) {
      const free = []
      for (const name of names) if (!(await find(name))) free.push(name)
      return free
    },
    async inspect(name) {
      const entry = await find(name)
      return isOurs(entry) ? entry : null
    },
    async register(name, { years, nameservers, holder: { reference } }) {
      if (await find(name)) throw new Refusal('taken', 'This domain is registered already.')
      if (name.startsWith('refused')) throw new Refusal('refused', 'The registry has reserved this name.')
      const expiresOn = addMonths(today(), 12 * years)
      await save(name, {
        ...fresh,
        reference,
        oursFrom: today(),
        expiresOn,
        nameservers: nameservers.toSorted(),
      })
    },
    async renew(name, expiresOn, years) {
      const entry = await own(name)
      if (entry.expiresOn !== expiresOn)
        throw new Refusal('wrong_expiry', 'The domain expires on another day.')
      await save(name, { ...entry, expiresOn: addMonths(expiresOn, 12 * years) })
    },
    async change(name, { nameservers, isLocked, holder }) {
      const entry = await own(name)
      await save(name, {
        ...entry,
        nameservers: nameservers?.toSorted() ?? entry.nameservers,
        isLocked: isLocked ?? entry.isLocked,
        reference: holder?.reference ?? entry.reference,
      })
    },
    async requestTransfer(name, authCode) {
      const entry = await find(name)
      if (!entry || entry.oursFrom) throw new Refusal('not_eligible', 'This domain cannot be transferred.')
      if (authCode !== sandboxAuthCode) throw new Refusal('wrong_auth_code', 'The auth code is wrong.')
      await save(name, {
        ...entry,
        oursFrom: addDays(today(), transferDays),
        expiresOn: addMonths(entry.expiresOn, 12),
      })
    },
    isArriving: async (name) => ((await find(name))?.oursFrom ?? '') > today(),
    async answerTransfer(name, approve) {
      const entry = await own(name)
      if (!entry.isLeaving) throw new Refusal('no_transfer', 'Nobody has asked for this domain.')
      await save(name, { ...entry, isLeaving: false, oursFrom: approve ? null : entry.oursFrom })
    },
  }
}
