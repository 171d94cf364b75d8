import { join } from 'node:path'

export interface SiteLayout {
  /** Everything below belongs to the site's user. */
  home: string
  documentRoot: string
  /** Where an app is put together, out of the web server's reach. */
  staging: string
  temp: string
  logs: string
  phpConfig: string
  phpSocket: string
  installRecord: string
  httpUsers: string
  pageCache: string
  certificates: string
  /** Served for ACME challenges, and out of the site's own reach. */
  challenges: string
}

export interface HostLayout {
  root: string
  sites: string
  siteLogs: string
  daemonLogs: string
  daemonRecords: string
  config: string
  installRecords: string
  sockets: string
  /** Logins and the files that sites' own processes must read. Anyone may pass through it. */
  access: string
  previewScript: string
  nginx: { config: string; work: string }
  mariadb: { home: string; socketFolder: string; socket: string }
  site(key: string): SiteLayout
}

export function hostLayout(root: string): HostLayout {
  const at = (...parts: string[]): string => join(root, ...parts)
  return {
    root,
    sites: at('sites'),
    siteLogs: at('logs'),
    daemonLogs: at('daemon-logs'),
    daemonRecords: at('daemons'),
    config: at('config'),
    installRecords: at('installs'),
    sockets: at('run'),
    access: at('access'),
    previewScript: at('access/preview.php'),
    nginx: { config: at('config/nginx.conf'), work: at('nginx') },
    mariadb: { home: at('mariadb'), socketFolder: at('run/mariadb'), socket: at('run/mariadb/mariadb.sock') },
    site: (key) => ({
      home: at('sites', key),
      documentRoot: at('sites', key, 'public'),
      staging: at('sites', key, 'installing'),
      temp: at('sites', key, 'tmp'),
      logs: at('logs', key),
      phpConfig: at('config', `php-${key}.conf`),
      httpUsers: at('access/http', key),
      certificates: at('config/tls', key),
      challenges: at('access/acme', key),
      pageCache: at('nginx', `cache-${key}`),
      phpSocket: at('run', `${key}.sock`),
      installRecord: at('installs', `${key}.json`),
    }),
  }
}
