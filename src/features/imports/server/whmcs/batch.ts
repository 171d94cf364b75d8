import { sql } from 'kysely'
import type { PostalAddress } from '#features/addresses/contract.ts'
import type { Brand } from '#features/brands/server/index.ts'
import type { Work } from '#platform/work.ts'
import type { CalendarDate } from '#shared/calendar.ts'
import { currencyDigits } from '#shared/money.ts'
import { insertRows, withIds, type Table } from './bulk.ts'
import { t } from './messages.ts'
import type { ClientRows, Overview } from './read-source.ts'
import type { Kind, Tally } from './tally.ts'

export interface Account {
  id: number
  currency: string
  address: PostalAddress
  taxId: string
  isErased: boolean
  /** WHMCS still keeps its books: it is not cut over. */
  follows: boolean
}

/** Some clients and all that is theirs, in one transaction. */
export interface Batch {
  work: Work
  brand: Brand
  today: CalendarDate
  overview: Overview
  rows: ClientRows
  tally: Tally
  /** By WHMCS's client id. */
  accounts: Map<number, Account>
  currencyOf: (clientId: number) => string
}

/** One batch or cut-over at a time, across processes. */
export async function lockImports({ db }: Work): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtext('whmcs'))`.execute(db)
}

export function minor(amount: number, currency: string): number {
  return Math.round(amount * 10 ** currencyDigits(currency)) || 0
}

/** The ids here of rows that an earlier run brought, by their ids in WHMCS. */
export async function knownRows(
  { db }: Work,
  kind: Kind,
  rows: readonly { id: number }[],
): Promise<Map<number, number>> {
  const known = await db
    .selectFrom('whmcs_rows')
    .select(['source_id', 'local_id'])
    .where('kind', '=', kind)
    .where(sql<boolean>`source_id = any(${rows.map(({ id }) => id)}::integer[])`)
    .execute()
  return new Map(known.map(({ source_id, local_id }) => [source_id, local_id]))
}

export function remember(
  work: Work,
  kind: Kind,
  placed: readonly { id: number; row: { id: number }; account?: { id: number } }[],
): Promise<void> {
  return insertRows(
    work,
    'whmcs_rows',
    placed.map(({ id, row, account }) => ({
      kind,
      source_id: row.id,
      local_id: id,
      account_id: account?.id ?? null,
    })),
  )
}

export interface Placed<Row> {
  row: Row
  /** Its id here. */
  id: number
  account: Account
}

interface Placing<Row> {
  kind: Kind
  table: Table
  rows: readonly Row[]
  /** It has no bearing on money, so an account that is billed here takes it too. */
  isHarmless?: boolean
  /** Why a new row is left out, if it is. */
  refuse?: (row: Row, account: Account) => string | undefined
}

export interface Placement<Row> {
  /** The caller writes these. */
  added: Placed<Row>[]
  present: Placed<Row>[]
  leftOut: Row[]
}

/** Sorts rows into those that are here, those that are left out and those to add, which get their ids. */
export async function place<Row extends { id: number; userid: number }>(
  { work, accounts, tally }: Batch,
  { kind, table, rows, isHarmless, refuse }: Placing<Row>,
): Promise<Placement<Row>> {
  const known = await knownRows(work, kind, rows)
  const whyNot = (row: Row, account: Account | undefined): string | undefined => {
    if (!account) return t(row.userid === 0 ? 'nobodys' : 'noClient')
    if (known.has(row.id)) return undefined
    if (account.isErased) return t('erased')
    return refuse?.(row, account) ?? (account.follows || isHarmless ? undefined : t('billedHere'))
  }
  const fresh: Omit<Placed<Row>, 'id'>[] = []
  const present: Placed<Row>[] = []
  const leftOut: Row[] = []
  for (const row of rows) {
    const [account, id] = [accounts.get(row.userid), known.get(row.id)]
    const reason = whyNot(row, account)
    if (!account || reason) {
      tally.leaveOut(kind, row.id, reason ?? '')
      leftOut.push(row)
      continue
    }
    tally.count(kind, id ? 'present' : 'added')
    if (id) present.push({ row, account, id })
    else fresh.push({ row, account })
  }
  const added = await withIds(work, table, fresh)
  await remember(work, kind, added)
  return { added, present, leftOut }
}

/** The rows that are kept in step with WHMCS. */
export const followed = <Row>(placed: Placed<Row>[]): Placed<Row>[] =>
  placed.filter(({ account }) => account.follows)
