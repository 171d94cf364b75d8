/** The `class_type` of the add-on. */
export const safeHarborClass = 'safe-harbor'

export const patchStates = ['applied', 'missing', 'conflict', 'not_applicable'] as const

/** As JSON, so that a patch, or all rules together, fit in one request to a host. */
export const mostTextBytes = 1_000_000
export const mostRuleSets = 50
export const mostPatchedFiles = 500
export const mostHits = 1000
export const mostBlockedNetworks = 5000
