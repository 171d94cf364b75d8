import type { ServerFeature } from '#platform/feature.ts'
import { publishZoneJob, repairZones } from './publish-zone.ts'
import { routes } from './routes.ts'

export { authoritySet, nextSerial } from '../rules/write-zone.ts'
export { adoptZone } from './adopt-zone.ts'
export { changeZone, lockZone, recordsChanged } from './change-zone.ts'
export { createZone, hostmasterOf } from './add-zone.ts'
export { lookUpAuthority } from './check-authority.ts'
export { claimDomain, providerNames } from './claim-domain.ts'
export { zoneHolding } from './zone-holding.ts'

export const dns: ServerFeature = { routes, jobs: [publishZoneJob, repairZones] }
