import type { Work } from './work.ts'

/** Ids, amounts and names. Never a secret. */
export type AuditDetails = Record<string, string | number | boolean | null | readonly (string | number)[]>

/** Calls are logged by the request pipeline and tasks by their runner. Use this for other background changes. */
export async function audit(
  work: Pick<Work, 'db' | 'now' | 'cause'>,
  clientId: number | null,
  action: string,
  details: AuditDetails = {},
): Promise<void> {
  await work.db
    .insertInto('audit_log')
    .values({
      client_id: clientId,
      user_id: work.cause.userId,
      action,
      details: JSON.stringify(details),
      ip: work.cause.ip,
      source: work.cause.source,
      created_at: work.now,
    })
    .execute()
}
