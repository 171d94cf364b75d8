import { setTracking } from '#features/brands/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { listTracking, saveTracking } from '../contract.ts'

const google = ['https://*.googletagmanager.com', 'https://*.google-analytics.com']

/** What Google Tag Manager and Google Analytics ask a page's policy to allow. Their scripts carry the nonce. */
export const tagManagerSources = {
  'img-src': google,
  'connect-src': [...google, 'https://*.analytics.google.com', 'https://www.google.com'],
}

export const analytics: ServerFeature = {
  routes: [
    route(listTracking, ({ work }) =>
      work.db.selectFrom('brands').select(['id', 'name', 'tracking']).orderBy('id').execute(),
    ),
    route(saveTracking, async ({ work, params, body, note }) => {
      await setTracking(work.db, params.id, body)
      note(body)
      return body
    }),
  ],
}
