import { generateKeyPairSync } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import * as z from 'zod'
import { changeZone, lockZone } from '#features/dns/server/index.ts'
import { reachSite } from '#features/sites/server/index.ts'
import type { JobContext } from '#platform/jobs/job.ts'
import type { Authorities, Challenge } from '#platform/ports/certificate-authority.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import { defineSetting } from '#platform/settings.ts'
import type { Work } from '#platform/work.ts'
import { ApiError } from '#shared/api/errors.ts'
import { writeKey } from './rules/keys.ts'
import { readCertificate, type IssuedCertificate } from './rules/read-certificate.ts'
import type { Proof } from './find-proofs.ts'

export const issueSeconds = 900
const publicationSeconds = 30

const accountKeys = defineSetting('acme-account-keys', z.record(z.string(), z.string()), {})

async function accountKey({ db, secrets }: Work, authority: keyof Authorities): Promise<string> {
  await sql`select pg_advisory_xact_lock(hashtext('acme account keys'))`.execute(db)
  const sealed = await accountKeys.read(db)
  if (sealed[authority]) return secrets.open(sealed[authority])
  const key = writeKey(generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey)
  await accountKeys.write(db, { ...sealed, [authority]: secrets.seal(key) })
  return key
}

async function setRecord(
  work: Work,
  clientId: number,
  zoneId: number,
  challenge: Challenge,
  isUp: boolean,
): Promise<void> {
  const host = `_acme-challenge.${challenge.name.replace(/^\*\./, '')}`
  const open = await lockZone(work, clientId, zoneId)
  const others = open.records.filter((record) => record.host !== host || record.target !== challenge.answer)
  const ttl = others.find((record) => record.host === host && record.type === 'TXT')?.ttl ?? 60
  const wanted = isUp ? [...others, { host, type: 'TXT' as const, target: challenge.answer, ttl }] : others
  await changeZone(work, open, wanted, { kind: isUp ? 'add' : 'delete' })
}

async function awaitPublication({ transact, signal }: JobContext, zoneId: number): Promise<void> {
  const read = (): Promise<{ serial: number; published_serial: number | null }> =>
    transact(({ db }) =>
      db.selectFrom('dns_zones').selectAll().where('id', '=', zoneId).executeTakeFirstOrThrow(),
    )
  const { serial } = await read()
  for (let turn = 0; turn < publicationSeconds * 10; turn++) {
    if (((await read()).published_serial ?? 0) >= serial) return
    await sleep(100, undefined, { signal })
  }
  throw new Error(`Zone ${zoneId} was not published in time`)
}

/** Has an authority sign a request. Its challenges are taken down again, however that ends. */
export async function issueCertificate(
  context: JobContext,
  which: keyof Authorities,
  { clientId, csr, proofs }: { clientId: number; csr: string; proofs: Proof[] },
): Promise<IssuedCertificate> {
  const { platform, transact, signal } = context
  const authority = platform.ports.authorities[which]
  if (!authority) throw new Refusal('not_configured', 'This portal has no certificate authority yet.')

  async function set(challenge: Challenge, isUp: boolean): Promise<void> {
    const proof = proofs.find(({ name }) => name === challenge.name)
    if (proof?.method === 'dns-01') {
      await transact((work) => setRecord(work, clientId, proof.zoneId, challenge, isUp)).catch(
        (error: unknown) => {
          if (!(error instanceof ApiError)) throw error
          throw new Refusal(
            'challenge_refused',
            `The TXT record for ${challenge.name} cannot be added. ${error.message}`,
          )
        },
      )
    } else if (proof) {
      const { site, host } = await reachSite(context, proof.siteId)
      await host.setChallenge(site.key, challenge.token, isUp ? challenge.answer : null, signal)
    }
  }
  const standing: Challenge[] = []
  async function present(challenges: Challenge[]): Promise<void> {
    for (const challenge of challenges) await set(challenge, true).then(() => standing.push(challenge))
    for (const proof of proofs) if (proof.method === 'dns-01') await awaitPublication(context, proof.zoneId)
  }

  try {
    const key = await transact((work) => accountKey(work, which))
    const crt = await authority.issue({ accountKey: key, csr, names: proofs, present }, signal)
    return readCertificate({ crt }).certificate
  } finally {
    for (const challenge of standing) {
      await set(challenge, false).catch((error: unknown) =>
        platform.log.warn({ err: error, name: challenge.name }, 'A challenge could not be taken down'),
      )
    }
  }
}
