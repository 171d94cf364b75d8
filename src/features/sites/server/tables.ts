import type { Generated } from 'kysely'
import type { ResourceState } from '#features/services/contract.ts'
import type { AppInstallation } from '#platform/ports/web-host.ts'
import type { WebRoot } from '#shared/installers.ts'
import type { EnvironmentType } from '../contract.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    sites: {
      id: Generated<number>
      client_id: number
      service_id: number
      host_id: number
      app_id: number
      key: string
      nickname: string
      temp_domain: string
      client_domain: string | null
      environment_type: Generated<EnvironmentType>
      state: ResourceState
      php_version: string
      cache_minutes: Generated<number>
      is_accelerated: Generated<boolean>
      autoscales: Generated<boolean>
      is_autoscale_capped: Generated<boolean>
      /** What its advanced autoscale adds in all. */
      container_workers: Generated<number>
      sealed_new_relic_key: string | null
      web_root: Generated<WebRoot>
      installer: AppInstallation['installer'] | null
      admin_email: string
      sealed_admin_password: string | null
      deploy_date: Date | null
      http_status: number | null
      disk_used_bytes: number | null
      measured_at: Date | null
      removed_at: Date | null
      parent_id: number | null
      is_safe_harbor: Generated<boolean>
      is_scrubbed: Generated<boolean>
      is_suspended: Generated<boolean>
      sealed_backup_password: string | null
      sealed_ssh_password: string | null
      http_username: string | null
      sealed_http_password: string | null
      certificate_id: number | null
      force_https: Generated<boolean>
      is_https: Generated<boolean>
      old_addresses: Generated<string[]>
    }
    site_databases: { client_id: number; site_id: number; name: string }
    site_database_users: {
      client_id: number
      site_id: number
      name: string
      sealed_password: string
      databases: string[]
      readonly: Generated<boolean>
    }
  }
}
