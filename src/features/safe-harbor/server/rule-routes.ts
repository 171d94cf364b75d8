import { connectToHost } from '#features/hosts/server/index.ts'
import { route, type BeforeTransaction, type Route } from '#platform/http/route.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { Work } from '#platform/work.ts'
import { ApiError, invalid, notFound } from '#shared/api/errors.ts'
import { mostRuleSets, mostTextBytes } from '#shared/safe-harbor.ts'
import * as api from '../contract.ts'

type Draft = Omit<api.RuleSet, 'id'>

/** One rule that does not compile would stop every scan. A set that is turned off needs no host. */
async function compile(call: BeforeTransaction & { body: Draft }): Promise<null> {
  const { rules, is_enabled } = call.body
  if (rules.includes('\0')) throw invalid({ rules: 'Give the rules as UTF-8 text, not compiled' })
  if (/^[ \t]*include\s+"/m.test(rules))
    throw invalid({ rules: 'Paste the included file in place of its “include” line' })
  if (!is_enabled) return null
  const hosts = await call.transact(({ db }) =>
    db.selectFrom('hosts').select(['id', 'driver']).orderBy('id').execute(),
  )
  const real = hosts.filter(({ driver }) => driver !== 'sandbox')
  for (const { id } of (real.length > 0 ? real : hosts).slice(0, 5)) {
    try {
      await (await connectToHost(call, id)).checkMalwareRules(rules)
      return null
    } catch (error) {
      if (error instanceof Refusal && error.code !== 'package_missing')
        throw invalid({ rules: error.message })
      call.platform.log.warn({ err: error, hostId: id }, 'A host could not check malware rules')
    }
  }
  throw new ApiError(
    409,
    'no_scanner',
    'No host could check these rules. One must be up, with the package yara.',
  )
}

async function requireRoom({ db }: Work, draft: Draft, ownId = 0): Promise<void> {
  const others = await db.selectFrom('malware_rule_sets').selectAll().where('id', '<>', ownId).execute()
  if (others.some(({ name }) => name === draft.name)) throw invalid({ name: 'Another set has this name' })
  if (others.length >= mostRuleSets) throw invalid({ name: `There can be at most ${mostRuleSets} sets` })
  const used = [...others, draft].filter((set) => set.is_enabled).map((set) => set.rules)
  if (Buffer.byteLength(JSON.stringify(used)) > mostTextBytes)
    throw invalid({ rules: 'The sets that are turned on can hold at most 1 MB together' })
}

export const ruleRoutes: Route[] = [
  route(api.listRuleSets, ({ work }) =>
    work.db.selectFrom('malware_rule_sets').selectAll().orderBy('id').execute(),
  ),
  route(api.addRuleSet, {
    prepare: (call) => compile(call),
    async handle({ work, body, note }) {
      await requireRoom(work, body)
      note({ name: body.name })
      return work.db.insertInto('malware_rule_sets').values(body).returningAll().executeTakeFirstOrThrow()
    },
  }),
  route(api.changeRuleSet, {
    prepare: (call) => compile(call),
    async handle({ work, params, body, note }) {
      await requireRoom(work, body, params.id)
      note({ name: body.name, is_enabled: body.is_enabled })
      const change = work.db.updateTable('malware_rule_sets').set(body).where('id', '=', params.id)
      return change.returningAll().executeTakeFirstOrThrow(() => notFound('set of rules'))
    },
  }),
  route(api.deleteRuleSet, async ({ work, params, note }) => {
    const deletion = work.db.deleteFrom('malware_rule_sets').where('id', '=', params.id)
    note(await deletion.returning('name').executeTakeFirstOrThrow(() => notFound('set of rules')))
    return null
  }),
]
