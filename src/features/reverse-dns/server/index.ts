import { sql } from 'kysely'
import { paginate } from '#platform/db/paginate.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { invalid } from '#shared/api/errors.ts'
import * as calls from '../contract.ts'
import { giveAddress, nameAddress, pageOfAddresses, readAddress, takeAddressBack } from './addresses.ts'
import { publishReverseZoneJob, repairReverseZones } from './publish-reverse-zone.ts'

export { giveAddress, reverseDnsFlags, takeAddressesBack } from './addresses.ts'

export const reverseDns: ServerFeature = {
  routes: [
    route(calls.listReverseRecords, (call) => pageOfAddresses(call, 'named')),
    route(calls.listReverseRecordsLegacy, (call) => pageOfAddresses(call, 'named')),
    route(calls.listAddresses, (call) => pageOfAddresses(call, 'all')),
    route(calls.listUnnamedAddresses, (call) => pageOfAddresses(call, 'unnamed')),
    route(calls.getReverseRecord, ({ work, params }) => readAddress(work, params.id)),
    route(calls.getReverseRecordLegacy, ({ work, params }) => readAddress(work, params.id)),
    route(calls.setReverseRecord, ({ work, params, body }) => nameAddress(work, params.id, body)),
    route(calls.updateReverseRecord, ({ work, params, body }) => nameAddress(work, params.id, body)),
    route(calls.deleteReverseRecord, ({ work, params }) => nameAddress(work, params.id, { target: null })),

    route(calls.addReverseRecord, async ({ work, actor, body: { ip, ...name } }) => {
      const address = await work.db
        .selectFrom('ip_addresses')
        .select('id')
        .where('client_id', '=', actor.clientId)
        .where('ip', '=', ip)
        .executeTakeFirst()
      if (!address) throw invalid({ ip: `${ip} is not one of this account's addresses` })
      return nameAddress(work, address.id, name)
    }),

    route(calls.listAssignedAddresses, ({ work, query }) =>
      paginate(
        work.db
          .selectFrom('ip_addresses')
          .selectAll()
          .select(sql<string>`(select name from clients where id = client_id)`.as('client')),
        query,
        { fields: { id: 'id', ip: 'ip', target: 'target' }, sortBy: 'id', sortOrder: 'DESC' },
        (address) => address,
      ),
    ),

    route(calls.assignAddress, async ({ work, body, attribute }) => {
      const client = await work.db
        .selectFrom('clients')
        .select('id')
        .where('id', '=', body.client_id)
        .executeTakeFirst()
      if (!client) throw invalid({ client_id: 'There is no such account' })
      attribute({ clientId: client.id })
      return giveAddress(work, client.id, body.ip)
    }),

    route(calls.releaseAddress, async ({ work, params, attribute }) => {
      attribute({ clientId: await takeAddressBack(work, params.id) })
      return null
    }),
  ],
  jobs: [publishReverseZoneJob, repairReverseZones],
}
