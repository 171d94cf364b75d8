import { sql } from 'kysely'
import type { Work } from '#platform/work.ts'
import { ApiError } from '#shared/api/errors.ts'
import type { Note, Report } from '../../contract.ts'
import { t } from './messages.ts'

const kinds = [
  'domains',
  'files',
  'databases',
  'users',
  'boxes',
  'messages',
  'forwarders',
  'zones',
  'records',
  'tasks',
  'settings',
] as const
export type Kind = (typeof kinds)[number]
type Outcome = 'added' | 'present' | 'left_out'

/** What became of each thing in the archive. */
export class Tally {
  readonly checks: NonNullable<Report['checks']> = []
  private readonly counts = new Map<string, number>()
  private readonly said = new Map<string, Note>()

  count(kind: Kind, outcome: Outcome, more = 1): void {
    this.counts.set(`${kind} ${outcome}`, this.of(kind, outcome) + more)
  }

  of(kind: Kind, outcome: Outcome): number {
    return this.counts.get(`${kind} ${outcome}`) ?? 0
  }

  /** Many files may be left out under their folder's name, which is then noted once. */
  leaveOut(kind: Kind, item: string, reason: string): void {
    this.count(kind, 'left_out')
    this.say({ kind: t(kind), item, outcome: 'left_out', reason })
  }

  change(kind: Kind, item: string, reason: string): void {
    this.say({ kind: t(kind), item, outcome: 'changed', reason })
  }

  /** What the portal's own rules refuse is undone and left out, with their reason. */
  async attempt<Result>(
    { db }: Work,
    kind: Kind,
    item: string,
    action: () => Promise<Result>,
  ): Promise<Result | undefined> {
    await sql`savepoint item`.execute(db)
    const result = await action().catch(async (error: unknown) => {
      if (!(error instanceof ApiError)) throw error
      await sql`rollback to savepoint item`.execute(db)
      this.leaveOut(kind, item, Object.values(error.fields ?? {})[0] ?? error.message)
      return undefined
    })
    await sql`release savepoint item`.execute(db)
    return result
  }

  /** PostgreSQL stores no NUL. */
  private say(note: Note): void {
    const [item = '', reason = ''] = [note.item, note.reason].map((text) =>
      text.replaceAll('\0', '').slice(0, 1000),
    )
    this.said.set(`${note.kind} ${item} ${reason}`, { ...note, item, reason })
  }

  get notes(): Note[] {
    const notes = [...this.said.values()]
    return kinds.flatMap((kind) => notes.filter((note) => note.kind === t(kind)))
  }

  get report(): Report {
    const counts = kinds.map((kind) => {
      const [added, present, left_out] = [
        this.of(kind, 'added'),
        this.of(kind, 'present'),
        this.of(kind, 'left_out'),
      ]
      return { kind: t(kind), found: added + present + left_out, added, present, left_out }
    })
    return { counts: counts.filter(({ found }) => found > 0), totals: [], checks: this.checks }
  }
}
