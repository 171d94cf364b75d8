import { sql, type Expression, type SelectQueryBuilder, type SqlBool } from 'kysely'
import type { Page } from '#shared/api/endpoint.ts'
import type { Range } from '#shared/api/list-query.ts'

export interface ListQuery {
  page: number
  pageSize: number
  sortBy?: string | undefined
  sortOrder?: 'ASC' | 'DESC' | undefined
}

type ConditionField<Key> = Key extends `${'filter' | 'match' | 'range'}[${infer Field}]` ? Field : never
type Field<Query extends ListQuery> = ConditionField<keyof Query> | NonNullable<Query['sortBy']>

/** `table.column`, an expression, or for a field that is no column, what makes its condition. */
type Source = string | Expression<unknown> | ((value: unknown) => Expression<SqlBool>)

export interface ListRules<Query extends ListQuery> {
  /** Where each field that the list sorts or filters by comes from. `id` breaks ties. */
  fields: Record<Field<Query> | 'id', Source>
  sortBy: NonNullable<Query['sortBy']>
  sortOrder: 'ASC' | 'DESC'
}

/** True where the column contains the text, in any letter case. `%` and `_` in it mean themselves. */
export function contains(column: string | Expression<unknown>, text: string): Expression<SqlBool> {
  return sql`${expression(column)} ilike ${`%${text.replace(/[\\%_]/g, '\\$&')}%`}`
}

function expression(source: Source | undefined): Expression<unknown> {
  if (source === undefined || typeof source === 'function') throw new Error('This list field is no column')
  return typeof source === 'string' ? sql.ref(source) : source
}

/** A date takes in all of its day, also where the column holds a time. */
function atMost(column: Expression<unknown>, max: unknown): Expression<SqlBool> {
  const isDate = typeof max === 'string' && /^\d{4}-\d\d-\d\d$/.test(max)
  return isDate ? sql`${column} < ${max}::date + 1` : sql`${column} <= ${max}`
}

function conditions(query: ListQuery, fields: Record<string, Source>): Expression<SqlBool>[] {
  return Object.entries(query).flatMap(([key, value]: [string, unknown]) => {
    const [, kind, field = ''] = /^(filter|match|range)\[(\w+)\]$/.exec(key) ?? []
    if (kind === undefined || value === undefined) return []
    const source = fields[field]
    if (typeof source === 'function') return [source(value)]
    const column = expression(source)
    if (kind === 'filter') return [sql<SqlBool>`${column} = ${value}`]
    if (typeof value === 'string') return [contains(column, value)]
    const { min, max }: Range<unknown> = value ?? {}
    return [
      ...(min === undefined ? [] : [sql<SqlBool>`${column} >= ${min}`]),
      ...(max === undefined ? [] : [atMost(column, max)]),
    ]
  })
}

/** Applies a list call's conditions, order and page to a query, and shows each row through `present`. */
export async function paginate<DB, Table extends keyof DB, Row, Query extends ListQuery, Item>(
  select: SelectQueryBuilder<DB, Table, Row>,
  query: Query,
  rules: ListRules<Query>,
  present: (row: Row) => Item,
): Promise<Page<Item>> {
  const fields: Record<string, Source> = rules.fields
  const matching = conditions(query, fields).reduce((builder, condition) => builder.where(condition), select)
  const offset = (query.page - 1) * query.pageSize
  const order = (query.sortOrder ?? (query.sortBy ? 'ASC' : rules.sortOrder)) === 'ASC' ? 'asc' : 'desc'

  const count = matching
    .clearSelect()
    .select(sql<number>`count(*)`.as('total'))
    .$castTo<{ total: number }>()
  const rows = await matching
    .select(sql<number>`${count}`.as('page_total'))
    .orderBy(expression(fields[query.sortBy ?? rules.sortBy]), order)
    .orderBy(expression(fields.id), order)
    .limit(query.pageSize)
    .offset(offset)
    .$castTo<Row & { page_total: number }>()
    .execute()
  // Each row brings the total. Only an empty page that may have rows before it has to ask again.
  const isEmpty = offset === 0 && query.pageSize > 0
  const total = rows[0]?.page_total ?? (isEmpty ? 0 : (await count.executeTakeFirstOrThrow()).total)
  return { items: rows.map((row) => present(row)), total, offset }
}
