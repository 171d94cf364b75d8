import { Refusal } from '#platform/ports/refusal.ts'
import type { CodeReport } from '#platform/ports/web-host-care.ts'
import { compareVersions, mostFindings } from '#shared/site-care.ts'

// What every host, real or sandbox, knows about PHP's versions.

export type Finding = CodeReport['findings'][number]

/** From the migration guides in PHP's manual. A PHP that lacks a function cannot tell that it once had it. */
const REMOVED_FUNCTIONS = {
  '7.0': `call_user_method call_user_method_array ereg ereg_replace eregi eregi_replace split spliti sql_regcase
    set_magic_quotes_runtime magic_quotes_runtime set_socket_blocking mysql_connect mysql_pconnect mysql_close
    mysql_select_db mysql_query mysql_result mysql_error mysql_errno mysql_fetch_array mysql_fetch_assoc
    mysql_fetch_object mysql_fetch_row mysql_num_rows mysql_insert_id mysql_affected_rows mysql_free_result
    mysql_escape_string mysql_real_escape_string mysql_set_charset`,
  '7.2': `mcrypt_encrypt mcrypt_decrypt mcrypt_create_iv mcrypt_get_iv_size mcrypt_module_open mcrypt_generic`,
  '8.0': `create_function each get_magic_quotes_gpc get_magic_quotes_runtime money_format ezmlm_hash hebrevc
    convert_cyr_string restore_include_path fgetss gzgetss image2wbmp png2wbmp jpeg2wbmp read_exif_data
    ldap_sort gmp_random`,
}

/** Each function that this version no longer has, with the version that removed it. */
export function removedFunctions(phpVersion: string): Map<string, string> {
  return new Map(
    Object.entries(REMOVED_FUNCTIONS)
      .filter(([version]) => compareVersions(version, phpVersion) <= 0)
      .flatMap(([version, names]) => names.split(/\s+/).map((name) => [name, version] as const)),
  )
}

export function removalMessage(name: string, version: string): string {
  return `Function ${name}() was removed in PHP ${version}`
}

export function requirePhp(version: string, offered: string[]): void {
  if (!offered.includes(version))
    throw new Refusal('php_unavailable', `This host has no PHP ${version}. It has ${offered.join(', ')}.`)
}

export function codeReport(analyser: string, fileCount: number, findings: Finding[]): CodeReport {
  const errors = findings.filter(({ severity }) => severity === 'error')
  const warnings = findings.filter(({ severity }) => severity === 'warning')
  return {
    analyser,
    fileCount,
    errorCount: errors.length,
    warningCount: warnings.length,
    findings: [...errors, ...warnings]
      .slice(0, mostFindings)
      .map((finding) => ({ ...finding, message: finding.message.replace(/\p{Cc}/gu, ' ').slice(0, 300) })),
  }
}
