import type { ServerFeature } from '#platform/feature.ts'
import { templateRoutes } from './edit-templates.ts'

export { chooseRecipients } from './choose-recipients.ts'
export { accountLanguage, habitsOf } from './readers.ts'
export { mailUser, notifyClient, type Letter } from './send-letter.ts'
export { queueText, sendTextJob } from './send-text.ts'

export const notifications: ServerFeature = { routes: templateRoutes }
