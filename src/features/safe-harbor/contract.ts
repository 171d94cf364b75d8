import * as z from 'zod'
import { changeEstimateSchema } from '#features/renewals/contract.ts'
import { expectedTotalField } from '#features/site-addons/contract.ts'
import { changedSiteSchema, siteSchema, startedSchema } from '#features/sites/contract.ts'
import { can, staffIn } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { containing, listQuery } from '#shared/api/list-query.ts'
import { taskSchema } from '#shared/api/live.ts'
import { amountSchema, idField, idParams, line, optionalLine, timeSchema } from '#shared/fields.ts'
import { longText } from '#shared/long-text.ts'
import { mostTextBytes, patchStates } from '#shared/safe-harbor.ts'

const onService = { owner: { param: 'id', table: 'services' }, params: idParams }
const reading = { ...onService, method: 'GET', access: can('read', 'services') } as const
const changing = { ...onService, method: 'POST', access: can('write', 'services') } as const
const siteName = z.object({ id: z.int(), nickname: z.string() })

export function safeHarborPath({ id, type }: { id: number; type: string }): string {
  return `${type.startsWith('shared') ? '/shared-hosting' : '/plans'}/${id}/safe-harbor`
}

export const getSafeHarbor = defineEndpoint({
  ...reading,
  name: 'safe-harbor.get',
  summary: 'Whether a service can have safe harbor and has it, its price, and what needs attention',
  path: '/service/{id}/safe-harbor',
  output: z.object({
    eligible: z.boolean(),
    /** Why it is not eligible. */
    reason: z.string().nullable(),
    enrolled: z.boolean(),
    addon: z.object({ id: z.int(), term_fee: amountSchema, term: z.int(), currency: z.string() }).nullable(),
    missing_patches: z.int(),
    malware_hits: z.int(),
    blacklist_entries: z.int(),
    staging_environments: z.int(),
  }),
})
export type SafeHarbor = z.infer<typeof getSafeHarbor.output>

export const estimateSafeHarbor = defineEndpoint({
  ...reading,
  name: 'safe-harbor.estimate',
  summary: 'What enrolling costs now, or for an enrolled service, what leaving gives back',
  path: '/service/{id}/safe-harbor/estimate',
  output: changeEstimateSchema,
})

export const enrol = defineEndpoint({
  ...changing,
  name: 'safe-harbor.enrol',
  summary: 'Enrol a service in safe harbor. The rest of the period is charged.',
  path: '/service/{id}/safe-harbor',
  body: z.object({ expected_total: expectedTotalField }),
  output: getSafeHarbor.output.extend({ invoice_id: z.int().nullable() }),
  spendsMoney: true,
})

export const leave = defineEndpoint({
  ...changing,
  name: 'safe-harbor.leave',
  summary: 'Leave safe harbor. The rest of the period is credited.',
  method: 'DELETE',
  path: '/service/{id}/safe-harbor',
  output: enrol.output,
  spendsMoney: true,
})

export const eventTypes = [
  'enrolled',
  'left',
  'patch_applied',
  'patch_reverted',
  'patch_failed',
  'malware_found',
  'quarantined',
  'restored',
  'blocked',
  'unblocked',
] as const
export type EventType = (typeof eventTypes)[number]

export const listHistory = defineEndpoint({
  ...reading,
  name: 'safe-harbor.history',
  summary: 'What safe harbor did for a service, newest first',
  path: '/service/{id}/history',
  query: listQuery(['id'], { 'filter[type]': z.enum(eventTypes).optional(), 'match[type]': containing }),
  output: z.object({
    id: z.int(),
    type: z.enum(eventTypes),
    /** A patch's name, a path, addresses or a number of files. */
    subject: z.string(),
    detail: z.string(),
    site: siteName.nullable(),
    date: timeSchema,
  }),
  list: true,
})

export const severities = ['critical', 'important', 'optional'] as const
const patchWords = { name: z.string(), description: z.string(), severity: z.enum(severities) }

export const listPatches = defineEndpoint({
  ...reading,
  name: 'safe-harbor.patches',
  summary: "The catalogue's patches that concern a service's live sites, as last detected",
  path: '/service/{id}/patches',
  query: listQuery(['id', 'name'], {
    'filter[site_id]': idField().optional(),
    'filter[state]': z.enum(patchStates).optional(),
  }),
  output: z.object({
    /** The patch's, in the catalogue. It is listed once for each site. */
    id: z.int(),
    ...patchWords,
    site: siteName,
    state: z.enum(patchStates),
    conflicts: z.array(z.string()),
    /** Its state on the site's safe-harbor staging environment. */
    staging: z.object({ site_id: z.int(), state: z.enum(patchStates) }).nullable(),
    checked_at: timeSchema,
  }),
  list: true,
})
export type SitePatch = z.infer<typeof listPatches.output>

const tasksSchema = z.object({ task: taskSchema, tasks: z.array(taskSchema) })

export const detectPatches = defineEndpoint({
  ...changing,
  name: 'safe-harbor.detect-patches',
  summary:
    "Read from each site's files which patches it has. There is a task for each, and `task` is the first.",
  path: '/service/{id}/patches/detect',
  output: tasksSchema,
})

export const applyPatch = defineEndpoint({
  ...changing,
  name: 'safe-harbor.apply-patch',
  summary:
    'Apply a patch to a site, after a backup if it is live. It is reverted if the front page stops answering.',
  path: '/service/{id}/patches/{patchId}/apply',
  params: idParams.extend({ patchId: idField() }),
  body: z.object({ site_id: idField() }),
  output: startedSchema,
})
export const tryPatch = defineEndpoint({
  ...applyPatch,
  name: 'safe-harbor.try-patch',
  summary: "Apply a patch to a live site's safe-harbor staging environment",
  path: '/service/{id}/patches/{patchId}/try',
})
export const revertPatch = defineEndpoint({
  ...applyPatch,
  name: 'safe-harbor.revert-patch',
  summary: 'Take a patch out of a site, after a backup if it is live',
  path: '/service/{id}/patches/{patchId}/revert',
})

export const hitStatuses = ['found', 'quarantined', 'restored', 'gone'] as const

export const listMalwareHits = defineEndpoint({
  ...reading,
  name: 'safe-harbor.hits',
  summary: 'The files that scans have flagged, newest first',
  path: '/service/{id}/malware',
  query: listQuery(['id', 'path'], {
    'filter[status]': z.enum(hitStatuses).optional(),
    'match[path]': containing,
  }),
  output: z.object({
    id: z.int(),
    site: siteName,
    path: z.string(),
    rules: z.array(z.string()),
    status: z.enum(hitStatuses),
    found_at: timeSchema,
  }),
  list: true,
})
export type MalwareHit = z.infer<typeof listMalwareHits.output>

export const listMalwareScans = defineEndpoint({
  ...reading,
  name: 'safe-harbor.scans',
  summary: 'Malware scans, newest first',
  path: '/service/{id}/malware/scan',
  query: listQuery(['id'], { 'filter[site_id]': idField().optional() }),
  output: z.object({
    id: z.int(),
    site: siteName,
    type: z.enum(['scheduled', 'manual']),
    status: z.enum(['running', 'completed', 'failed']),
    scanner: z.string().nullable(),
    hit_count: z.int().nullable(),
    /** False where it stopped at the limit of hits. */
    is_complete: z.boolean(),
    error: z.string().nullable(),
    date: timeSchema,
  }),
  list: true,
})
export type MalwareScan = z.infer<typeof listMalwareScans.output>

export const startMalwareScan = defineEndpoint({
  ...changing,
  name: 'safe-harbor.scan',
  summary: "Scan one site, or all of a service's. There is a task for each, and `task` is the first.",
  path: '/service/{id}/malware/scan',
  body: z.object({ site_id: idField().optional() }),
  output: tasksSchema,
})

export const quarantineHit = defineEndpoint({
  ...changing,
  name: 'safe-harbor.quarantine',
  summary: 'Move a flagged file to where it is not served',
  path: '/service/{id}/malware/{hitId}/quarantine',
  params: idParams.extend({ hitId: idField() }),
  output: startedSchema,
})
export const restoreHit = defineEndpoint({
  ...quarantineHit,
  name: 'safe-harbor.restore',
  summary: 'Put a quarantined file back',
  path: '/service/{id}/malware/{hitId}/restore',
})

const entrySchema = z.object({ id: z.int(), address: z.string(), note: z.string(), date: timeSchema })
export type BlacklistEntry = z.infer<typeof entrySchema>

export const listBlacklist = defineEndpoint({
  ...reading,
  name: 'safe-harbor.blacklist',
  summary: "The addresses that a service's sites refuse",
  path: '/service/{id}/blacklist',
  query: listQuery(['id'], { 'match[address]': containing }),
  output: entrySchema,
  list: true,
})

export const addToBlacklist = defineEndpoint({
  ...changing,
  name: 'safe-harbor.block',
  summary: 'Refuse addresses, networks or ranges, given one to a line. Answers with those that are new.',
  path: '/service/{id}/blacklist',
  body: z.object({ address: longText(1, 250_000), note: optionalLine(200).default('') }),
  output: z.object({ entries: z.array(entrySchema) }),
  creates: true,
})

export const removeFromBlacklist = defineEndpoint({
  ...changing,
  name: 'safe-harbor.unblock',
  summary: 'Take an entry off the blacklist',
  method: 'DELETE',
  path: '/service/{id}/blacklist/{entryId}',
  params: idParams.extend({ entryId: idField() }),
  output: z.null(),
})

export const listStagingEnvironments = defineEndpoint({
  ...reading,
  name: 'safe-harbor.staging',
  summary: 'Each live site, with its safe-harbor staging environment if it has one',
  path: '/service/{id}/safe-harbor/staging',
  output: z.array(z.object({ site: siteName, staging: siteSchema.nullable() })),
})

export const createStagingEnvironment = defineEndpoint({
  ...changing,
  name: 'safe-harbor.create-staging',
  summary: 'Copy a live site to a staging environment that does not count against the plan',
  path: '/service/{id}/safe-harbor/staging',
  body: z.object({ site_id: idField() }),
  output: changedSiteSchema,
  creates: true,
})

const byStaff = { access: staffIn('operations') }
const cataloguePatchSchema = z.object({
  id: z.int(),
  ...patchWords,
  files: z.array(z.string()),
  /** It is offered no more. A site that has it can still revert it. */
  is_withdrawn: z.boolean(),
})
export type CataloguePatch = z.infer<typeof cataloguePatchSchema>
const patchFields = z.object({
  name: line(100),
  description: optionalLine(500).default(''),
  severity: z.enum(severities).default('important'),
})

export const listCatalogue = defineEndpoint({
  ...byStaff,
  name: 'safe-harbor.catalogue',
  summary: 'The catalogue of Magento patches, newest first',
  method: 'GET',
  path: '/api/v1/staff/magento-patch',
  output: z.array(cataloguePatchSchema),
})

export const addCataloguePatch = defineEndpoint({
  ...byStaff,
  name: 'safe-harbor.add-patch',
  summary: 'Add a unified diff, or a Magento 1 `.sh` patch, to the catalogue. Its diff never changes.',
  method: 'POST',
  path: '/api/v1/staff/magento-patch',
  body: patchFields.extend({
    diff: z.string().min(1, 'This field is required').max(mostTextBytes, 'A patch can be at most 1 MB'),
  }),
  output: cataloguePatchSchema,
  creates: true,
})

export const changeCataloguePatch = defineEndpoint({
  ...byStaff,
  name: 'safe-harbor.change-patch',
  summary: 'Describe a patch anew, or withdraw it',
  method: 'PUT',
  path: '/api/v1/staff/magento-patch/{id}',
  params: idParams,
  body: patchFields.extend({ is_withdrawn: z.boolean().default(false) }),
  output: cataloguePatchSchema,
})

const ruleSetSchema = z.object({ id: z.int(), name: z.string(), rules: z.string(), is_enabled: z.boolean() })
export type RuleSet = z.infer<typeof ruleSetSchema>

export const listRuleSets = defineEndpoint({
  ...byStaff,
  name: 'safe-harbor.rule-sets',
  summary: 'The YARA rules that malware scans use',
  method: 'GET',
  path: '/api/v1/staff/malware-rule',
  output: z.array(ruleSetSchema),
})

const savingRules = {
  ...byStaff,
  body: z.object({
    name: line(100),
    rules: longText(1, mostTextBytes),
    is_enabled: z.boolean().default(true),
  }),
  output: ruleSetSchema,
}

export const addRuleSet = defineEndpoint({
  ...savingRules,
  name: 'safe-harbor.add-rule-set',
  summary: 'Add a file of YARA rules, once a host has compiled it',
  method: 'POST',
  path: '/api/v1/staff/malware-rule',
  creates: true,
})
export const changeRuleSet = defineEndpoint({
  ...savingRules,
  name: 'safe-harbor.change-rule-set',
  summary: 'Change a set of rules, or turn it off',
  method: 'PUT',
  path: '/api/v1/staff/malware-rule/{id}',
  params: idParams,
})
export const deleteRuleSet = defineEndpoint({
  ...byStaff,
  name: 'safe-harbor.delete-rule-set',
  summary: 'Delete a set of rules',
  method: 'DELETE',
  path: '/api/v1/staff/malware-rule/{id}',
  params: idParams,
  output: z.null(),
})
