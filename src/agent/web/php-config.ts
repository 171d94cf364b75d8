import type { Account } from '../system/run-command.ts'
import type { Site } from './host-context.ts'

export const MAX_UPLOAD_MEGABYTES = 128
export const MAX_REQUEST_SECONDS = 300

export interface PhpSettings {
  logFile: string
  databaseSocket: string
  previewScript: string
  webAccount: Account
  sendmail?: string | undefined
  isolated: boolean
  local: boolean
}

/** PHP's INI parser expands `${…}` inside quotes and PHP-FPM expands `$pool`, so such text is rejected. */
export function quote(text: string): string {
  if (/["\\$\p{Cc}]/u.test(text))
    throw new Error(`Cannot write ${JSON.stringify(text)} in PHP's configuration.`)
  return `"${text}"`
}

export function phpConfig({ state, account, paths }: Site, settings: PhpSettings): string {
  const { newRelic } = state.php
  const owners = [
    `user = ${account.uid}`,
    `group = ${account.gid}`,
    `listen.owner = ${settings.webAccount.uid}`,
    `listen.group = ${settings.webAccount.gid}`,
  ]
  const sendmail = settings.sendmail ?? (settings.local || state.preview ? '/bin/false' : undefined)
  return `; Written by the Porthole agent, which overwrites any change.
[global]
daemonize = no
error_log = ${quote(settings.logFile)}
log_level = warning
process_control_timeout = 10s

[${state.key}]
${settings.isolated ? owners.join('\n') : ''}
listen = ${quote(paths.phpSocket)}
listen.mode = 0600
pm = ondemand
pm.max_children = ${state.php.mostWorkers ?? state.php.workers}
pm.process_idle_timeout = 10s
pm.max_requests = 1000
request_terminate_timeout = ${MAX_REQUEST_SECONDS}s
env[PATH] = "/usr/local/bin:/usr/bin:/bin"
env[HOME] = ${quote(paths.home)}
env[TMPDIR] = ${quote(paths.temp)}
php_admin_value[sys_temp_dir] = ${quote(paths.temp)}
php_admin_value[upload_tmp_dir] = ${quote(paths.temp)}
php_value[session.save_path] = ${quote(paths.temp)}
php_value[session.gc_probability] = 1
php_value[mysqli.default_socket] = ${quote(settings.databaseSocket)}
php_value[pdo_mysql.default_socket] = ${quote(settings.databaseSocket)}
php_value[memory_limit] = 256M
php_value[upload_max_filesize] = ${MAX_UPLOAD_MEGABYTES}M
php_value[post_max_size] = ${MAX_UPLOAD_MEGABYTES}M
php_flag[display_errors] = off
php_flag[log_errors] = on
${newRelic ? `php_value[newrelic.license] = ${quote(newRelic.key)}\nphp_value[newrelic.appname] = ${quote(newRelic.appName)}` : ''}
${sendmail ? `php_admin_value[sendmail_path] = ${quote(sendmail)}` : ''}
${state.preview ? `php_admin_value[auto_prepend_file] = ${quote(settings.previewScript)}` : ''}
`
}
