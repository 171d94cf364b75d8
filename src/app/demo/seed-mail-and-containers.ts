import { addContainer } from '#features/containers/contract.ts'
import { addAlias, addBox, addResponder } from '#features/site-mail/contract.ts'
import type { Db } from '#platform/db/tables.ts'
import type { ContainerService } from '#shared/container-services.ts'
import { DemoVisitor } from './demo-visitor.ts'
import { demoEmails, demoPassword } from './logins.ts'
import { offerSiteAddons } from './seed-site-addons.ts'
import { agencySite, type Happening } from './story.ts'

type DemoType = [
  ContainerService,
  name: string,
  version: string,
  release: string,
  dollars: number,
  description: string,
]

const types: DemoType[] = [
  ['redis', 'Redis', '7', '7', 5, 'A 256 MB cache for objects and sessions'],
  ['memcached', 'Memcached', '1.6', '1.6', 5, 'A 256 MB cache for objects'],
  ['varnish', 'Varnish', '7.6', '7.6', 10, 'An HTTP cache with this site behind it'],
  ['rabbitmq', 'RabbitMQ', '3.13', '3.13', 15, 'Message queues for background work'],
  ['solr', 'Solr', '9', '9', 20, 'Full-text search, with one core'],
  ['elasticsearch', 'Elasticsearch', '7.16-latest', '7.16.3', 25, 'Search for catalogues and content'],
  ['opensearch', 'OpenSearch', '2', '2', 25, 'Search for catalogues and content'],
]

/** Answers with the first type's id. */
async function offerContainers(db: Db): Promise<number> {
  const ids: number[] = []
  for (const [service, name, version, release, dollars, description] of types) {
    const identity = `container-${service}`
    await offerSiteAddons(db, [{ identity, name, description, class_type: 'container', dollars }])
    const { id } = await db
      .selectFrom('addons')
      .select('id')
      .where('identity', '=', identity)
      .executeTakeFirstOrThrow()
    await db.insertInto('container_types').values({ addon_id: id, service, version, release }).execute()
    ids.push(id)
  }
  return ids[0] ?? 0
}

export const mailAndContainerStory: Happening[] = [
  {
    daysAgo: 0,
    async play({ server, platform }) {
      const { db } = platform.database
      const type_id = await offerContainers(db)
      const site = await agencySite(db)
      const owner = await new DemoVisitor(server).signIn(demoEmails.owner)
      await owner.call(addContainer, { type_id }, site)
      await owner.call(addBox, { username: 'studio', password: demoPassword, storage: 5120 }, site)
      await owner.call(addBox, { username: 'accounts', password: demoPassword, unlimited: true }, site)
      const members = ['studio@demo-agency.example', demoEmails.owner]
      await owner.call(addAlias, { username: 'hello', members }, site)
      const response = 'Thank you for writing. We answer within one working day.'
      await owner.call(addResponder, { username: 'hello', subject: 'We have your message', response }, site)
    },
  },
]
