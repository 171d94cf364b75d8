import type { Generated } from 'kysely'
import type { CataloguePatch, EventType, MalwareHit, MalwareScan, SitePatch } from '../contract.ts'

interface OfSite {
  id: Generated<number>
  client_id: number
  site_id: number
}

interface OfService {
  id: Generated<number>
  client_id: number
  service_id: number
  created_at: Date
}

declare module '#platform/db/tables.ts' {
  interface Tables {
    magento_patches: {
      id: Generated<number>
      name: string
      description: string
      severity: CataloguePatch['severity']
      diff: string
      files: string[]
      is_withdrawn: Generated<boolean>
      created_at: Date
    }
    site_patches: OfSite & {
      patch_id: number
      state: SitePatch['state']
      conflicts: string[]
      answered_before: boolean | null
      checked_at: Date
    }
    malware_rule_sets: { id: Generated<number>; name: string; rules: string; is_enabled: boolean }
    malware_scans: OfSite & {
      type: MalwareScan['type']
      status: MalwareScan['status']
      scanner: string | null
      hit_count: number | null
      is_complete: Generated<boolean>
      error: string | null
      created_at: Date
    }
    malware_hits: OfSite & { path: string; rules: string[]; status: MalwareHit['status']; found_at: Date }
    blacklist_entries: OfService & { address: string; networks: string[]; note: string }
    safe_harbor_events: OfService & {
      site_id: number | null
      type: EventType
      subject: string
      detail: string
    }
  }
}
