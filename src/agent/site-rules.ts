import { createPrivateKey, X509Certificate } from 'node:crypto'
import { createSecureContext } from 'node:tls'
import { Refusal } from '#platform/ports/refusal.ts'
import type { AppInstallation, HostDescription, SiteState } from '#platform/ports/web-host.ts'
import { requirePhp } from './php-findings.ts'

// What every host refuses, real or sandbox.

export function checkSiteState(state: SiteState, sites: SiteState[], host: HostDescription): void {
  requirePhp(state.php.version, host.phpVersions)

  const held = new Set(sites.filter((site) => site.key !== state.key).flatMap((site) => site.domains))
  const taken = state.domains.find((domain) => held.has(domain))
  if (taken) throw new Refusal('domain_taken', `${taken} belongs to another site on this host.`)

  if (state.tls) checkCertificate(state.tls)

  const prefix = databasePrefix(state.key)
  const userNames = state.databaseUsers.map((user) => user.name)
  const foreign = [...state.databases, ...userNames, ...(state.ftpUsers ?? []).map((user) => user.name)].find(
    (name) => !name.startsWith(prefix),
  )
  if (foreign) throw new Refusal('invalid_database', `The name ${foreign} must start with ${prefix}.`)

  const repeated = userNames.find((name, index) => userNames.indexOf(name) !== index)
  if (repeated) throw new Refusal('invalid_database', `The database user ${repeated} is listed twice.`)

  checkDatabases(
    state,
    state.databaseUsers.flatMap((user) => user.databases),
  )
}

function checkCertificate({ chain, key }: { chain: string; key: string }): void {
  try {
    // Debian's nginx loads certificates at this level.
    createSecureContext({ cert: chain, key, ciphers: 'DEFAULT:@SECLEVEL=2' })
    if (new X509Certificate(chain).checkPrivateKey(createPrivateKey(key))) return
  } catch {
    // OpenSSL's reason would tell the customer no more than the refusal does.
  }
  throw new Refusal('invalid_certificate', 'The certificate is unusable, or its key does not match it.')
}

export function checkInstallation(app: AppInstallation, state: SiteState, host: HostDescription): void {
  if (!host.installers.includes(app.installer)) {
    throw new Refusal('installer_unavailable', `This host cannot install ${app.installer}.`)
  }
  const { name, user, password } = app.database
  const login = state.databaseUsers.find((candidate) => candidate.name === user)
  if (login?.password !== password || !login.databases.includes(name)) {
    throw new Refusal('invalid_database', `The user ${user} cannot open ${name} with the given password.`)
  }
}

/** A key has no underscore, so no site's prefix starts another's. */
export function databasePrefix(siteKey: string): string {
  return `${siteKey}_`
}

export function unknownSite(siteKey: string): Refusal {
  return new Refusal('unknown_site', `This host has no site ${siteKey}.`)
}

export function siteNotEmpty(): Refusal {
  return new Refusal('site_not_empty', 'The site already has files. Installing would overwrite them.')
}

export function checkDatabases(state: SiteState, names: string[]): void {
  const unlisted = names.find((name) => !state.databases.includes(name))
  if (unlisted) throw new Refusal('invalid_database', `${unlisted} is not one of this site's databases.`)
}

export function unknownBackup(): Refusal {
  return new Refusal('unknown_backup', "This backup is not in the host's backup storage.")
}

export function findScheduledCommand(state: SiteState, id: number): { command: string } {
  const found = state.commands?.find((command) => command.id === id)
  if (!found) throw new Refusal('unknown_command', 'The host does not have this scheduled task yet.')
  return found
}

export const MOST_FILES_LISTED = 20_000

const FILE_FAULTS = {
  outside: 'leads outside this site',
  noFile: 'is not a file',
  noFolder: 'is not a folder',
  exists: 'exists already',
  fixed: 'cannot be moved or deleted',
  tooMany: `has more than ${MOST_FILES_LISTED} entries. Use SFTP for it`,
}

export function fileRefusal(fault: keyof typeof FILE_FAULTS, path: string): Refusal {
  return new Refusal('file_refused', `“/${path}” ${FILE_FAULTS[fault]}.`)
}

export function checkMovable(path: string): void {
  if (['', 'public', 'tmp'].includes(path)) throw fileRefusal('fixed', path)
}
