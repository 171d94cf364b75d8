import type * as z from 'zod'
import { checkTwoFactor, getSignInOptions, login, logout } from '#features/accounts/contract.ts'
import { challengePasskey, loginWithPasskey } from '#features/passkeys/contract.ts'
import { diagnosePortal } from '#features/setup/contract.ts'
import { joinHost } from '#features/web-hosts/contract.ts'
import { joinStaff } from '#features/staff-members/contract.ts'
import type { Db } from '#platform/db/tables.ts'
import type { ServerFeature } from '#platform/feature.ts'
import type { Guards } from '#platform/http/mount-routes.ts'
import { route } from '#platform/http/route.ts'
import type { Platform } from '#platform/platform.ts'
import { defineSetting } from '#platform/settings.ts'
import { ApiError } from '#shared/api/errors.ts'
import { getMaintenance, maintenanceSchema, setMaintenance } from '../contract.ts'

const setting = defineSetting('maintenance', maintenanceSchema, { enabled: false, message: '' })

export const isClosed = async (db: Db): Promise<boolean> => (await setting.read(db)).enabled

/** Staff have to be able to sign in to end it, and anyone may sign out. The operator's commands go on too. */
const alwaysOpen: readonly string[] = [
  login,
  logout,
  checkTwoFactor,
  getSignInOptions,
  challengePasskey,
  loginWithPasskey,
  diagnosePortal,
  joinHost,
  joinStaff,
].map(({ name }) => name)

/** Every call asks, so a process goes by its last reading for a second. The one that takes a change heeds it at once. */
const readings = new WeakMap<Platform, { value: z.infer<typeof maintenanceSchema>; until: number }>()

async function recentSetting(platform: Platform): Promise<z.infer<typeof maintenanceSchema>> {
  const last = readings.get(platform)
  if (last && last.until > performance.now()) return last.value
  const value = await setting.read(platform.database.db)
  readings.set(platform, { value, until: performance.now() + 1000 })
  return value
}

export const closeForMaintenance: Guards['gate'] = async (platform, endpoint, actor) => {
  if (actor?.isStaff || actor?.isImpersonating) return
  if (endpoint.access.kind === 'sandbox' || alwaysOpen.includes(endpoint.name)) return
  const { enabled, message } = await recentSetting(platform)
  if (enabled) {
    throw new ApiError(
      503,
      'maintenance',
      message || 'The portal is closed for maintenance. Sites keep running.',
    )
  }
}

export const maintenance: ServerFeature = {
  routes: [
    route(getMaintenance, ({ work }) => setting.read(work.db)),
    route(setMaintenance, {
      prepare: () => Promise.resolve(),
      async handle({ work, body, note }) {
        await setting.write(work.db, body)
        note({ enabled: body.enabled })
        return body
      },
      finish(platform, value) {
        readings.delete(platform)
        return Promise.resolve(value)
      },
    }),
  ],
}
