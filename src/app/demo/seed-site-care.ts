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
    },
  },
]
