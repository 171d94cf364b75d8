import type { ServerFeature } from '#platform/feature.ts'
import { invitationRoutes } from './invitations.ts'
import { memberRoutes } from './members.ts'

export { staffRemoved } from './members.ts'

export const staffMembers: ServerFeature = { routes: [...memberRoutes, ...invitationRoutes] }
