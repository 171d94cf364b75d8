import * as harbor from '#features/safe-harbor/contract.ts'
import { saveTextFile } from '#features/site-files/contract.ts'
import { safeHarborClass } from '#shared/safe-harbor.ts'
import { DemoVisitor } from './demo-visitor.ts'
import { demoEmails } from './logins.ts'
import { offerSiteAddons } from './seed-site-addons.ts'
import type { Happening } from './story.ts'

const patches = [
  [
    'DEMO-1001',
    'critical',
    'Escapes the coupon code',
    'demo-cart.php',
    'echo $coupon;',
    'echo htmlspecialchars($coupon);',
  ],
  ['DEMO-1002', 'important', 'Shortens sessions', 'demo-login.php', '$hours = 720;', '$hours = 2;'],
] as const
const marker = 'a harmless marker for the demo'

export const safeHarborStory: Happening[] = [
  {
    daysAgo: 0,
    async play({ server, platform, worker }) {
      const { db } = platform.database
      const description = 'Patches, malware scans and an IP blacklist'
      await offerSiteAddons(db, [
        {
          identity: 'safe-harbor',
          name: 'Safe harbor',
          description,
          class_type: safeHarborClass,
          dollars: 20,
        },
      ])
      const staff = await new DemoVisitor(server).signIn(demoEmails.staff)
      const rules = `rule demo_marker {\n  strings:\n    $ = "${marker}"\n  condition:\n    all of them\n}`
      await staff.call(harbor.addRuleSet, { name: 'Demo rules', rules })
      for (const [name, severity, fixes, file, from, to] of patches) {
        const diff = `--- a/${file}\n+++ b/${file}\n@@ -1,2 +1,2 @@\n <?php\n-${from}\n+${to}\n`
        await staff.call(harbor.addCataloguePatch, {
          name,
          severity,
          description: `${fixes} (invented)`,
          diff,
        })
      }

      const owner = await new DemoVisitor(server).signIn(demoEmails.owner)
      const sites = db.selectFrom('sites').select(['id', 'service_id']).orderBy('id')
      for (const site of await sites.where('nickname', 'in', ['Demo Library', 'Demo Chess Club']).execute()) {
        const [service, body] = [{ id: site.service_id }, { site_id: site.id }]
        for (const [, , , file, from] of patches)
          await owner.call(saveTextFile, { path: `public/${file}`, content: `<?php\n${from}\n` }, site)
        await owner.call(
          saveTextFile,
          { path: 'public/demo-upload.php', content: `<?php // ${marker}\n` },
          site,
        )
        await owner.call(harbor.enrol, {}, service)
        const address = '203.0.113.7\n198.51.100.0/24\n2001:db8:bad::/48'
        await owner.call(harbor.addToBlacklist, { address, note: 'Demo: guessed passwords' }, service)
        await owner.call(harbor.createStagingEnvironment, body, service)
        await worker.drain()
        await owner.call(harbor.tryPatch, body, { ...service, patchId: 1 })
      }
    },
  },
]
