import { sql, type Expression, type RawBuilder, type SqlBool } from 'kysely'
import { contains, paginate } from '#platform/db/paginate.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route, type Route } from '#platform/http/route.ts'
import { asSystem } from '#platform/work.ts'
import { listActivity, type Activity } from '../contract.ts'
import { auditLogRoute } from './audit-log.ts'
import { describeDetails, knownActions, titleFromName } from './describe-entries.ts'

interface Row extends Omit<Activity, 'title' | 'details' | 'user' | 'created_at'> {
  details: Record<string, unknown>
  user_id: number | null
  name: string | null
  email: string | null
  created_at: Date
}

/** Of the provider's staff it shows that they acted, and not who, from where, or what they noted. */
function entriesOf(clientId: number, detailed: string[]): RawBuilder<Row> {
  return sql<Row>`(
    select log.id, action, log.created_at, actor, users.id as user_id, first_name || ' ' || last_name as name, email,
      case when actor <> 'staff' and action = any(${detailed}) then details else '{}' end as details,
      case when actor <> 'staff' then ip end as ip
    from (
      select *, case
        when user_id is null then case when ip is null then 'system' else 'visitor' end
        when exists (select from users where id = user_id and is_staff) then 'staff' else 'member' end as actor
      from audit_log where client_id = ${clientId}
    ) log left join users on users.id = log.user_id and actor = 'member')`
}

const searched = sql`concat_ws(' ', action, translate(action, '._-', '   '), name, email, ip, details::text)`
const columns = { id: 'id', created_at: 'created_at', action: 'action', actor: 'actor', user_id: 'user_id' }

/** `routes` gives every call of the portal, for the entries' titles. */
export function activity(routes: () => readonly Route[]): ServerFeature {
  const list = route(listActivity, ({ work, actor, query }) => {
    const known = knownActions(
      routes().map(({ endpoint }) => endpoint),
      actor,
    )
    const detailed = [...known].filter(([, { showsDetails }]) => showsDetails).map(([name]) => name)
    const text = (value: unknown): Expression<SqlBool> => {
      const sought = String(value).toLowerCase()
      const titled = [...known].filter(([, { title }]) => title.toLowerCase().includes(sought))
      return sql`(action = any(${titled.map(([name]) => name)}) or ${contains(searched, sought)})`
    }
    const present = ({ user_id: id, name, email, ...row }: Row): Activity => ({
      ...row,
      title: known.get(row.action)?.title ?? titleFromName(row.action),
      details: describeDetails(row.details),
      user: id && email ? { id, name: name ?? '', email } : null,
      created_at: row.created_at.toISOString(),
    })
    // Members who have left are beyond what the account's requests see.
    return asSystem(work, ({ db }) => {
      const select = db.selectFrom(entriesOf(actor.clientId, detailed).as('entry')).selectAll()
      return paginate(
        select,
        query,
        { fields: { ...columns, text }, sortBy: 'created_at', sortOrder: 'DESC' },
        present,
      )
    })
  })
  return { routes: [list, auditLogRoute(routes)] }
}
