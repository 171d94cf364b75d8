import { sql, type Expression, type SqlBool } from 'kysely'
import { contains, paginate } from '#platform/db/paginate.ts'
import { route, type Route } from '#platform/http/route.ts'
import { listAuditLog, type Activity } from '../contract.ts'
import { knownActions, titleFromName } from './describe-entries.ts'

const actor = sql<Activity['actor']>`case
  when log.user_id is null then case when log.ip is null then 'system' else 'visitor' end
  when users.is_staff then 'staff' else 'member' end`
const name = sql<string | null>`first_name || ' ' || last_name`
const searched = sql`concat_ws(' ', action, ${name}, users.email, clients.name, log.ip, details::text, source)`

export function auditLogRoute(routes: () => readonly Route[]): Route {
  return route(listAuditLog, ({ work, actor: reader, query }) => {
    const known = knownActions(
      routes().map(({ endpoint }) => endpoint),
      reader,
    )
    const text = (value: unknown): Expression<SqlBool> => {
      const sought = String(value).toLowerCase()
      const titled = [...known].filter(([, { title }]) => title.toLowerCase().includes(sought))
      return sql`(action = any(${titled.map(([action]) => action)}) or ${contains(searched, sought)})`
    }
    const select = work.db
      .selectFrom('audit_log as log')
      .leftJoin('users', 'users.id', 'log.user_id')
      .leftJoin('clients', 'clients.id', 'log.client_id')
      .selectAll('log')
      .select(['users.email', 'clients.name as client_name', name.as('name'), actor.as('actor')])
    const fields = {
      id: 'log.id',
      created_at: 'log.created_at',
      client_id: 'log.client_id',
      user_id: 'log.user_id',
      action: 'action',
      actor,
      text,
    }
    return paginate(select, query, { fields, sortBy: 'created_at', sortOrder: 'DESC' }, (row) => ({
      ...row,
      title: known.get(row.action)?.title ?? titleFromName(row.action),
      user: row.user_id && row.email ? { id: row.user_id, name: row.name ?? '', email: row.email } : null,
      client: row.client_id ? { id: row.client_id, name: row.client_name ?? '' } : null,
      created_at: row.created_at.toISOString(),
    }))
  })
}
