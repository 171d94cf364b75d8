import type { Insertable } from 'kysely'
import { createBackup } from '#features/backups/contract.ts'
import { addDatabaseAndUser } from '#features/databases/contract.ts'
import { createSite } from '#features/environments/contract.ts'
import { createPlan } from '#features/orders/contract.ts'
import { addScheduledTask } from '#features/scheduled-tasks/contract.ts'
import { planType } from '#features/services/contract.ts'
import { addFtpUser } from '#features/site-access/contract.ts'
import { createStencil } from '#features/stencils/contract.ts'
import type { Tables } from '#platform/db/tables.ts'
import { DemoVisitor } from './demo-visitor.ts'
import { demoEmails } from './logins.ts'
import { agencySite, type Happening } from './story.ts'

const included = {
  type: planType,
  description: 'Included in your plan',
  currency: 'USD',
  monthly_fee: 0,
  annual_fee: 0,
  is_orderable: false,
} as const

const appTypes = ['wordpress', 'woocommerce', 'craftcms', 'drupal', 'expressionengine', 'generic']

function hosting(
  type: 'shared' | 'shared-reseller',
  [label, name, description]: [string, string, string],
  [sites, children, gigabytes, dollars]: [number, number, number, number],
): Insertable<Tables['packages']> {
  const counts = {
    primary_accounts: sites,
    child_accounts: children,
    staging_accounts: 1,
    concurrent_users: 2,
  }
  const sizes = { disk: gigabytes * 1024, bandwidth: gigabytes * 20 * 1024 }
  const fees = { currency: 'USD', monthly_fee: dollars * 100, annual_fee: dollars * 1000 }
  return { type, label, name, description, app_types: appTypes, ...counts, ...sizes, ...fees }
}

export const siteStory: Happening[] = [
  {
    daysAgo: 0,
    async play({ server, platform }) {
      const packages = await platform.database.db
        .insertInto('packages')
        .values([
          hosting('shared', ['shared.small', 'Shared S', 'One small site'], [1, 0, 10, 6]),
          hosting(
            'shared-reseller',
            ['reseller.small', 'Reseller 20', 'For your first clients'],
            [1, 20, 60, 35],
          ),
          hosting('shared', ['shared.medium', 'Shared M', 'A few small sites'], [5, 0, 30, 12]),
          hosting('shared-reseller', ['reseller.large', 'Reseller 80', 'For an agency'], [1, 80, 200, 95]),
        ])
        .returning('id')
        .execute()
      const owner = await new DemoVisitor(server).signIn(demoEmails.owner)
      for (const [index, nickname] of ['Demo Chess Club', 'Demo Web Studio'].entries())
        await owner.call(createPlan, {
          packageId: packages[index]?.id ?? 0,
          appId: 1,
          locationId: 1,
          term: 12,
          nickname,
        })
    },
  },
  {
    daysAgo: 12,
    async play({ server, platform }) {
      const { db } = platform.database
      await db
        .insertInto('packages')
        .values([
          { ...included, label: 'site.staging', name: 'Staging site', environment_type: 'staging' },
          {
            ...included,
            label: 'site.development',
            name: 'Development site',
            environment_type: 'development',
          },
        ])
        .execute()
      const site = await agencySite(db)
      const owner = await new DemoVisitor(server).signIn(demoEmails.owner)
      await owner.call(addDatabaseAndUser, { db_name: 'reports', username: 'analyst', readonly: true }, site)
      await owner.call(addScheduledTask, { frequency: 'every-15-minutes', script: 'php wp-cron.php' }, site)
      await owner.call(addFtpUser, { username: 'designer' }, site)
      await owner.call(createBackup, { note: 'Before the redesign' }, site)
      await owner.call(createStencil, { name: 'Agency starter' }, site)
      await owner.call(createSite, { ref_cloud_account_id: site.id, ref_type: 'staging' })
    },
  },
]
