import { cancelService } from '#features/cancellations/contract.ts'
import { createPlan } from '#features/orders/contract.ts'
import * as calls from '#features/partners/contract.ts'
import type { Term } from '#shared/terms.ts'
import { DemoVisitor } from './demo-visitor.ts'
import { demoEmails } from './logins.ts'
import type { Demo } from './open-demo.ts'
import { openAccount } from './seed-people.ts'
import { planChoice } from './seed-plans.ts'
import type { Happening } from './story.ts'

const links = [
  { name: 'Hosting review', target_url: '/shop' },
  { name: 'Newsletter', target_url: 'https://lanternwave.example/wordpress' },
] as const

interface Referred {
  link: (typeof links)[number]['name']
  visits: number
  name: string
  buys?: { plan: string; term: Term }
}

/** Some people follow a link, and the last of them signs up. */
async function refer(demo: Demo, { link, visits, name, buys }: Referred): Promise<void> {
  const { db } = demo.platform.database
  const { code } = await db
    .selectFrom('partner_links')
    .select('code')
    .where('name', '=', link)
    .executeTakeFirstOrThrow()
  const visitor = new DemoVisitor(demo.server)
  for (let visit = 0; visit < visits; visit += 1) await visitor.follow(`/r/${code}`)
  await openAccount(demo, `${name.toLowerCase()}@referred.example`, name, `Demo ${name}`, visitor)
  if (!buys) return
  const ids = await planChoice(db, { app: 'wordpress', plan: buys.plan, location: 'us-east' })
  await visitor.call(createPlan, { ...ids, term: buys.term, nickname: `Demo ${name}` })
}

export const partnerStory: Happening[] = [
  {
    daysAgo: 250,
    async play(demo) {
      const staff = await new DemoVisitor(demo.server).signIn(demoEmails.staff)
      const rules = { hold_days: 45, cookie_days: 90, minimum_payout: 50, friend_percent: 20 }
      await staff.call(calls.saveRules, { ...rules, brands: [{ id: 1, sites: 'lanternwave.example' }] })
      await staff.call(calls.addLevel, { name: 'gold', one_time_percent: 30, recurring_percent: 15 })
      const partner = await new DemoVisitor(demo.server).signIn(demoEmails.partner)
      await partner.call(calls.joinProgramme, { accept_terms: true })
      await partner.call(calls.saveInstructions, { method: 'paypal', paypal_email: demoEmails.partner })
      for (const link of links) await partner.call(calls.addLink, link)
      await refer(demo, {
        link: 'Hosting review',
        visits: 6,
        name: 'Florist',
        buys: { plan: 'mwp.medium', term: 12 },
      })
    },
  },
  {
    daysAgo: 130,
    async play(demo) {
      await (await new DemoVisitor(demo.server).signIn(demoEmails.staff)).call(calls.runPayouts, undefined)
      await refer(demo, { link: 'Newsletter', visits: 9, name: 'Gym', buys: { plan: 'mwp.large', term: 1 } })
    },
  },
  {
    daysAgo: 12,
    async play(demo) {
      await refer(demo, { link: 'Hosting review', visits: 12, name: 'Choir' })
      const { id } = await demo.platform.database.db
        .selectFrom('services')
        .select('id')
        .where('nickname', '=', 'Demo Gym')
        .executeTakeFirstOrThrow()
      const gym = await new DemoVisitor(demo.server).signIn('gym@referred.example')
      await gym.call(cancelService, { service_id: id, answers: { reason: 'I no longer need it' } })
    },
  },
]
