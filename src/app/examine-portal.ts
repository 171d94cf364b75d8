import { existsSync } from 'node:fs'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { sql } from 'kysely'
import * as z from 'zod'
import { diagnosePortal } from '#features/setup/contract.ts'
import { diagnose, keyProof } from '#features/setup/server/index.ts'
import { createLogger } from '#platform/log.ts'
import { Secrets } from '#platform/secrets.ts'
import { StartupError } from '#platform/startup-error.ts'
import { failed, findingSchema, passed, warning, type Finding } from '#shared/findings.ts'
import { Closer } from './closer.ts'
import { readConfig, type Config, type Flags } from './config.ts'
import { packageRoot } from './package-info.ts'
import { openProduction } from './production.ts'

const replySchema = z.object({
  data: z.array(findingSchema).optional(),
  error: z.object({ message: z.string() }).optional(),
})

/** A running portal examines itself, since the embedded database admits no second process. */
async function askRunningPortal(config: Config): Promise<Finding[] | undefined> {
  const { listen, port, secretKey, dataDir } = config
  const key = secretKey ?? (await readFile(join(dataDir, 'secret.key'), 'utf8').catch(() => undefined))
  if (!key) return undefined
  const host = ['0.0.0.0', '::'].includes(listen) ? '127.0.0.1' : listen
  const url = `http://${host.includes(':') ? `[${host}]` : host}:${port}`
  const reply = await fetch(url + diagnosePortal.path, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ proof: keyProof(new Secrets(Buffer.from(key.trim(), 'hex')), 'doctor') }),
    signal: AbortSignal.timeout(120_000),
  }).catch(() => undefined)
  if (!reply) return undefined
  const { data, error } = replySchema.safeParse(await reply.json().catch(() => null)).data ?? {}
  if (data) return [passed('Portal', `It is running at ${url}.`), ...data]
  const text = `${url} refused the doctor: ${error?.message ?? `HTTP ${reply.status}`}`
  return [
    failed('Portal', text, 'Give the same --port, --data and PORTHOLE_SECRET_KEY as `porthole serve` has.'),
  ]
}

/** Opening a portal makes and migrates its database, which a command that only looks must not do. */
export async function requireCurrentDatabase(config: Config): Promise<void> {
  const { databaseUrl, dataDir } = config
  if (!databaseUrl && !existsSync(join(dataDir, 'database')))
    throw new StartupError(
      `No portal has run in ${dataDir}. Check --data and DATABASE_URL, or start \`porthole serve\`.`,
    )
  const database = databaseUrl
    ? await (await import('#platform/db/server.ts')).openServerDatabase(databaseUrl, createLogger('silent'))
    : await (await import('#platform/db/embedded.ts')).openEmbeddedDatabase(dataDir)
  const { rows } = await sql<{ name: string }>`select name from migrations`
    .execute(database.db)
    .catch(() => ({ rows: [] }))
  await database.close()
  const applied = rows.map(({ name }) => name)
  const names = await readdir(join(packageRoot, 'migrations'))
  if (names.some((name) => name.endsWith('.sql') && !applied.includes(name)))
    throw new StartupError(
      'The database is empty, or older than this Porthole. `porthole serve` brings it up to date.',
    )
}

function optionalServices({ dns, authorities }: Config): Finding[] {
  return [
    authorities.free ? [] : warning('Certificates', 'Sites get no free certificates.', 'Set ACME_EMAIL.'),
    dns.powerDns
      ? []
      : warning(
          'DNS',
          'Customers cannot keep zones here.',
          'Set POWERDNS_URL, POWERDNS_API_KEY and PORTHOLE_NAMESERVERS.',
        ),
  ].flat()
}

export async function examinePortal(flags: Flags): Promise<Finding[]> {
  const config = { ...readConfig('production', process.env, flags), logLevel: 'silent' }
  const told = await askRunningPortal(config)
  if (told) return [...told, ...optionalServices(config)]
  await requireCurrentDatabase(config)
  const closer = new Closer()
  try {
    const { platform } = await openProduction(config, closer)
    return [
      warning(
        'Portal',
        `Nothing listens on port ${config.port} here.`,
        'Start `porthole serve`, or give its --port.',
      ),
      passed('Database', 'It answers, is up to date, and fits the secret key.'),
      ...(await diagnose(platform)),
      ...optionalServices(config),
    ]
  } finally {
    await closer.close()
  }
}
