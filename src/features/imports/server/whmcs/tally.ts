import { toDecimal } from '#shared/money.ts'
import type { Note, Report } from '../../contract.ts'
import { t } from './messages.ts'

const kinds = [
  ...([
    'clients',
    'users',
    'subaccounts',
    'contacts',
    'products',
    'addonProducts',
    'services',
    'addons',
    'domains',
  ] as const),
  ...(['invoices', 'payments', 'refunds', 'methods', 'oldTokens', 'tickets', 'replies', 'notes'] as const),
]
export type Kind = (typeof kinds)[number]

const totalNames = ['invoiced', 'received', 'refunded', 'owed', 'credit'] as const
export type TotalName = (typeof totalNames)[number]

/** The report in the making. Notes name rows by id alone, so that an erasure leaves nothing in them. */
export class Tally {
  private readonly counts = new Map(kinds.map((kind) => [kind, { added: 0, present: 0, left_out: 0 }]))
  private readonly totals = new Map<
    string,
    Map<TotalName, { source: number; left_out: number; here: number }>
  >()
  private notes: Note[] = []

  count(kind: Kind, outcome: 'added' | 'present' | 'left_out'): void {
    const count = this.counts.get(kind)
    if (count) count[outcome] += 1
  }

  leaveOut(kind: Kind, id: number, reason: string): void {
    this.count(kind, 'left_out')
    this.notes.push({ kind: t(`kind.${kind}`), item: String(id), outcome: 'left_out', reason })
  }

  change(kind: Kind, id: number, reason: string): void {
    this.notes.push({ kind: t(`kind.${kind}`), item: String(id), outcome: 'changed', reason })
  }

  add(name: TotalName, currency: string, side: 'source' | 'left_out' | 'here', minor: number): void {
    const ofCurrency =
      this.totals.get(currency) ??
      new Map(totalNames.map((each) => [each, { source: 0, left_out: 0, here: 0 }]))
    this.totals.set(currency, ofCurrency)
    const total = ofCurrency.get(name)
    if (total) total[side] += minor
  }

  takeNotes(): Note[] {
    return this.notes.splice(0)
  }

  report(): Report {
    return {
      counts: [...this.counts]
        .map(([kind, count]) => ({
          kind: t(`kind.${kind}`),
          found: count.added + count.present + count.left_out,
          ...count,
        }))
        .filter(({ found }) => found > 0),
      totals: [...this.totals].flatMap(([currency, totals]) =>
        [...totals].map(([name, { source, left_out, here }]) => ({
          name: t(`total.${name}`),
          currency,
          source: toDecimal(source, currency),
          left_out: toDecimal(left_out, currency),
          here: toDecimal(here, currency),
          difference: toDecimal(source - left_out - here, currency),
        })),
      ),
    }
  }
}
