import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { Refusal } from '#platform/ports/refusal.ts'

/** Commands get this search path, whatever the agent's own environment says. */
export const SYSTEM_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin'
export const DEBIAN_WORDPRESS = '/usr/share/wordpress'

export function hasProgram(name: string): boolean {
  return SYSTEM_PATH.split(':').some((folder) => existsSync(join(folder, name)))
}

/** The versions that have both PHP-FPM and the command line, oldest first. */
export function phpVersions(): string[] {
  return (existsSync('/etc/php') ? readdirSync('/etc/php') : [])
    .filter((version) => hasProgram(`php-fpm${version}`) && hasProgram(`php${version}`))
    .sort()
}

export function newRelicVersions(): string[] {
  return phpVersions().filter((version) => {
    const enabled = `/etc/php/${version}/fpm/conf.d`
    return existsSync(enabled) && readdirSync(enabled).some((name) => name.endsWith('newrelic.ini'))
  })
}

function lacking(packages: Record<string, boolean>): string[] {
  return Object.keys(packages).filter((name) => !packages[name])
}

/** The Debian packages that the agent cannot start without. */
export function missingDaemons(): string[] {
  const versions = phpVersions()
  return lacking({
    'nginx-light': hasProgram('nginx'),
    'php-fpm': versions.length > 0,
    'php-mysql': versions.some((version) => existsSync(`/etc/php/${version}/mods-available/mysqli.ini`)),
    'mariadb-server': hasProgram('mariadbd') && hasProgram('mariadb-install-db'),
    'util-linux': hasProgram('setpriv') && hasProgram('flock'),
  })
}

export function missingWordpress(): string[] {
  const themes = join(DEBIAN_WORDPRESS, 'wp-content/themes')
  return lacking({
    wordpress: existsSync(join(DEBIAN_WORDPRESS, 'wp-settings.php')),
    'wordpress-theme-twentytwentythree':
      existsSync(themes) && readdirSync(themes).some((name) => existsSync(join(themes, name, 'style.css'))),
  })
}

export function requirePackages(missing: string[]): void {
  if (missing.length === 0) return
  throw new Error(
    'This machine lacks programs that a web host needs. On Debian or Ubuntu, install them with:\n' +
      `  sudo apt-get install --no-install-recommends ${missing.join(' ')}`,
  )
}

export function nssWrapper(): string | undefined {
  return (existsSync('/usr/lib') ? readdirSync('/usr/lib') : [])
    .map((folder) => join('/usr/lib', folder, 'libnss_wrapper.so'))
    .find((library) => existsSync(library))
}

const OPTIONAL_PACKAGES = {
  backups: () => lacking({ restic: hasProgram('restic') }),
  screenshots: () => lacking({ chromium: hasProgram('chromium') }),
  updates: () => lacking({ unzip: hasProgram('unzip') }),
  codeChecks: () => lacking({ 'php-codesniffer': existsSync('/usr/bin/phpcs') }),
  malwareScans: () => lacking({ yara: hasProgram('yara') }),
  ssh: () =>
    lacking({ 'openssh-server': existsSync('/usr/sbin/sshd'), 'libnss-wrapper': nssWrapper() !== undefined }),
  mail: () =>
    lacking({
      postfix: hasProgram('postmap'),
      'dovecot-imapd': existsSync('/usr/lib/dovecot/imap'),
      'dovecot-lmtpd': existsSync('/usr/lib/dovecot/lmtp'),
      'dovecot-sieve': existsSync('/usr/lib/dovecot/modules/lib90_sieve_plugin.so'),
      opendkim: hasProgram('opendkim'),
    }),
  ftp: () =>
    lacking({
      'proftpd-core': hasProgram('proftpd'),
      'proftpd-mod-crypto': existsSync('/usr/lib/proftpd/mod_tls.so'),
    }),
}
type OptionalFeature = keyof typeof OPTIONAL_PACKAGES

export function missingOptionalPackages(): string[] {
  return Object.values(OPTIONAL_PACKAGES).flatMap((missing) => missing())
}

/** What keeps this host from offering the feature, if anything. */
export function missingFor(feature: OptionalFeature): string | null {
  const missing = OPTIONAL_PACKAGES[feature]()
  return missing.length > 0
    ? `This host lacks a program for that. Its provider can install the package ${missing.join(' and ')}.`
    : null
}

export function requireFeature(feature: OptionalFeature): void {
  const obstacle = missingFor(feature)
  if (obstacle) throw new Refusal('package_missing', obstacle)
}
