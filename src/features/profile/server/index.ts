import Bowser from 'bowser'
import { endSessions, isIdleTooLong } from '#features/accounts/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { inLanguage } from '#platform/languages.ts'
import { notFound } from '#shared/api/errors.ts'
import { defineMessages } from '#shared/messages.ts'
import { listDevices, revokeDevice, revokeOtherDevices, type Device } from '../contract.ts'
import { editUserRoute } from './edit-user.ts'

const t = defineMessages('profile-server', {
  en: { unknown: 'Unknown program', device: '{{program}} on {{system}}' },
})

function describeAgent(userAgent: string): Pick<Device, 'name' | 'is_mobile'> {
  const { browser, os, platform } = Bowser.parse(userAgent || 'unknown')
  const program = browser.name || userAgent.split(/[/\s]/)[0] || t('unknown')
  return {
    name: os.name ? t('device', { program, system: os.name }) : program,
    is_mobile: platform.type === 'mobile',
  }
}

export const profile: ServerFeature = {
  routes: [
    editUserRoute,
    route(listDevices, async ({ work, actor }) => {
      const sessions = await work.db
        .selectFrom('sessions')
        .selectAll()
        .where('user_id', '=', actor.userId)
        .where('expires_at', '>', work.now)
        .orderBy((row) => row('id', '=', actor.sessionId), 'desc')
        .orderBy('last_seen_at', 'desc')
        .limit(100)
        .execute()
      return sessions
        .filter((session) => !isIdleTooLong(session, work.now))
        .map((session) => ({
          ...inLanguage(work.cause.language, () => describeAgent(session.user_agent)),
          uuid: session.id,
          ip: session.ip,
          is_current: session.id === actor.sessionId,
          signed_in_at: session.created_at.toISOString(),
          last_seen_at: session.last_seen_at.toISOString(),
        }))
    }),
    route(revokeDevice, async ({ work, actor, params }) => {
      if ((await endSessions(work, actor.userId, { only: params.uuid })) === 0) throw notFound('device')
      return null
    }),
    route(revokeOtherDevices, async ({ work, actor, note }) => {
      note({ devices: await endSessions(work, actor.userId, { except: actor.sessionId }) })
      return null
    }),
  ],
}
