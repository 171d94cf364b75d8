import type { ColumnType, Generated } from 'kysely'
import type { SoftwareKind } from '#shared/site-care.ts'
import type { ItemStatus, Region, Regression, UpdateSettings, UpgradeGroup } from '../contract.ts'

interface OfSite {
  id: Generated<number>
  client_id: number
  site_id: number
}

declare module '#platform/db/tables.ts' {
  interface Tables {
    update_settings: Omit<UpdateSettings, 'ignored_regions'> & {
      site_id: number
      client_id: number
      ignored_regions: ColumnType<Region[], string, string>
      looked_at: Date | null
    }
    upgrade_groups: OfSite & {
      type: UpgradeGroup['type']
      state: UpgradeGroup['state']
      copy_key: string
      safety_backup_id: number | null
      error: string | null
      created_at: Date
      finished_at: Date | null
    }
    upgrade_items: OfSite & {
      group_id: number
      type: SoftwareKind
      slug: string
      name: string
      from_version: string
      to_version: string
      url: string
      sha256: string | null
      status: ItemStatus
      reason: string | null
      errors: Generated<string[]>
      score: number | null
      updated_at: Date
    }
    upgrade_regressions: OfSite & {
      group_id: number
      item_id: number | null
      path: string
      width: number
      height: number
      score: number
      status: Regression['status']
      before_file_key: string
      after_file_key: string
      difference_file_key: string | null
      created_at: Date
    }
  }
}
