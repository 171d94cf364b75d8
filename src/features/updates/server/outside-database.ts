import { posix } from 'node:path'
import { nullIfRefused, Refusal } from '#platform/ports/refusal.ts'
import { t } from './messages.ts'
import type { Run } from './run.ts'

const mostBytes = 256 * 1024
const setting = /^\s*define\s*\(\s*['"]DB_HOST['"]\s*,\s*['"]([^'"]{1,200})['"]/m
const local = /^(p:)?(localhost|127\.0\.0\.1|\[?::1\]?)?(:|$)/i

/** Such a database is not copied, so an update on the copy would change the live one. */
export async function refuseOutsideDatabase({ host, site, context }: Run): Promise<void> {
  const path = posix.join('public', site.web_root, 'wp-config.php')
  const file: AsyncIterable<Buffer> | null = await host
    .readFile(site.key, path, context.signal)
    .catch(nullIfRefused)
  let text = ''
  for await (const chunk of file ?? []) if ((text += chunk.toString()).length > mostBytes) break
  const server = setting.exec(text)?.[1]
  if (server && !local.test(server)) throw new Refusal('outside_database', t('outsideDatabase', { server }))
}
