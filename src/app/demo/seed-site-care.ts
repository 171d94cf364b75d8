import { startCompatibilityCheck } from '#features/php-compatibility/contract.ts'
import { saveTextFile } from '#features/site-files/contract.ts'
import { changeUpdateSettings, startUpgrade } from '#features/updates/contract.ts'
import { DemoVisitor } from './demo-visitor.ts'
import { demoEmails } from './logins.ts'
import { agencySite, type Happening } from './story.ts'

export const siteCareStory: Happening[] = [
  {
    daysAgo: 0,
    async play({ server, platform }) {
      const site = await agencySite(platform.database.db)
      const owner = await new DemoVisitor(server).signIn(demoEmails.owner)
      await owner.call(changeUpdateSettings, { core: 'minor' }, site)
      await owner.call(startUpgrade, {}, site)
      const content =
        '<?php\n// A demo of old code.\n$entry = each($guests);\necho money_format("%i", 12.5);\n'
      await owner.call(saveTextFile, { path: 'public/demo-guestbook.php', content }, site)
      await owner.call(startCompatibilityCheck, { php_version: '8.4' }, site)
    },
  },
]
