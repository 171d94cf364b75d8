import { createHash, randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { Refusal } from '#platform/ports/refusal.ts'
import type { Site } from '../host-context.ts'
import { runAsSite, writeSiteFile } from '../site-files.ts'

const PREFIX = 'porthole-sign-in-'
const GOOD_FOR_SECONDS = 60

/** Deleting itself is its claim to be first. It holds only the token's hash, so a backup of it opens nothing. */
function script(token: string): string {
  return `<?php
header( 'Cache-Control: no-store' );
header( 'Referrer-Policy: no-referrer' );
$is_known = hash_equals( '${createHash('sha256').update(token).digest('hex')}', hash( 'sha256', $_SERVER['QUERY_STRING'] ?? '' ) );
if ( ! $is_known || ! @unlink( __FILE__ ) || time() > ${Math.floor(Date.now() / 1000) + GOOD_FOR_SECONDS} ) {
	http_response_code( 403 );
	exit( 'This sign-in link has expired. Ask for a new one in your hosting account.' );
}
require __DIR__ . '/wp-load.php';
$users = get_users( [ 'role' => 'administrator', 'orderby' => 'ID', 'number' => 1 ] );
if ( ! $users ) wp_die( 'This site has no administrator.' );
wp_set_auth_cookie( $users[0]->ID );
wp_safe_redirect( admin_url() );
`
}

export async function createSignIn(site: Site): Promise<string> {
  const { documentRoot } = site.paths
  const inRoot = ['find', '-H', documentRoot, '-maxdepth', '1', '-name']
  if ((await runAsSite(site, [...inRoot, 'wp-load.php'], { accept: [0, 1] })) === '') {
    throw new Refusal('no_wordpress', 'This site has no WordPress in its public folder.')
  }
  await runAsSite(site, [...inRoot, `${PREFIX}*.php`, '-mmin', '+2', '-delete'])
  const [name, token] = [`${PREFIX}${randomBytes(8).toString('hex')}.php`, randomBytes(32).toString('hex')]
  await writeSiteFile(site, join(documentRoot, name), script(token), '644')
  return `/${name}?${token}`
}
