import { randomBytes } from 'node:crypto'
import type { AppInstallation } from '#platform/ports/web-host.ts'

export const TABLE_PREFIX = 'wp_'
export const INSTALLED = 'porthole: installed'

const SECRETS = ['AUTH', 'SECURE_AUTH', 'LOGGED_IN', 'NONCE'].flatMap((use) => [`${use}_KEY`, `${use}_SALT`])

export function phpString(text: string): string {
  return `'${text.replace(/['\\]/g, '\\$&')}'`
}

export function wpConfig(database: AppInstallation['database']): string {
  const constants = Object.entries({
    DB_NAME: database.name,
    DB_USER: database.user,
    DB_PASSWORD: database.password,
    DB_HOST: 'localhost',
    DB_CHARSET: 'utf8mb4',
    DB_COLLATE: '',
    FS_METHOD: 'direct',
    ...Object.fromEntries(SECRETS.map((name) => [name, randomBytes(48).toString('base64url')])),
  })
  return `<?php
${constants.map(([name, value]) => `define( '${name}', ${phpString(value)} );`).join('\n')}

$table_prefix = '${TABLE_PREFIX}';

// If the database is ever emptied, the install wizard would hand the site to its first visitor.
if ( PHP_SAPI !== 'cli' && basename( $_SERVER['SCRIPT_NAME'] ) === 'install.php' ) {
	http_response_code( 403 );
	exit( 'The install wizard is turned off in wp-config.php.' );
}

/* That's all, stop editing! */
defined( 'ABSPATH' ) || define( 'ABSPATH', __DIR__ . '/' );
require_once ABSPATH . 'wp-settings.php';
`
}

/** A filter, because WP_HTTP_BLOCK_EXTERNAL acts only after WordPress has looked the name up. */
export const OFFLINE_PLUGIN = `<?php
/**
 * Plugin Name: Local host
 * Description: Keeps this site from reaching the internet. Delete this file to allow it.
 */
add_filter( 'pre_http_request', function ( $reply, $arguments, $url ) {
	$is_own = wp_parse_url( $url, PHP_URL_HOST ) === wp_parse_url( home_url(), PHP_URL_HOST );
	return $is_own ? $reply : new WP_Error( 'http_request_not_executed', 'This local host is offline.' );
}, 10, 3 );
add_filter( 'pre_option_show_avatars', '__return_zero' );
add_filter( 'automatic_updater_disabled', '__return_true' );
`

const LOAD_OFFLINE = `
define( 'WP_SITEURL', $orders->url );
$_SERVER['HTTP_HOST'] = $_SERVER['SERVER_NAME'] = parse_url( $orders->url, PHP_URL_HOST );
$_SERVER['REQUEST_URI'] = '/';

function wp_mail() { return true; }
require $orders->folder . '/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
add_filter( 'pre_http_request', fn () => new WP_Error( 'offline', 'No requests while installing.' ), 99 );
`

/** These two are for `Build.php`, and print `INSTALLED` last. */
export const ACTIVATE_PLUGIN = `${LOAD_OFFLINE}
$fault = activate_plugin( $orders->plugin );
echo is_wp_error( $fault ) ? $fault->get_error_message() : '${INSTALLED}';
`

export const INSTALL_SCRIPT = `
define( 'WP_INSTALLING', true );
${LOAD_OFFLINE}
$connection = $wpdb->dbh->thread_id;

// The sign-in form compares the password with its quotes still slashed.
$admin = $orders->admin;
wp_install( $orders->title, $admin->username, $admin->email, true, '', wp_slash( $admin->password ) );

$wp_rewrite->set_permalink_structure( '/%postname%/' );
// The first visit rebuilds the rules, with every post type registered under the new structure.
delete_option( 'rewrite_rules' );

$user = get_user_by( 'login', $admin->username );
// WordPress carries on past a failed query, so ask whether the database stayed up throughout.
if ( $user && $user->has_cap( 'manage_options' ) && $wpdb->dbh->thread_id === $connection ) echo '${INSTALLED}';
`

/** Runs before every script of a preview. WordPress adopts hooks set before it loads, so SMTP plugins are stopped too. */
export const PREVIEW_SCRIPT = `<?php
$GLOBALS['wp_filter']['pre_wp_mail'][ PHP_INT_MAX ][] = [ 'function' => fn () => true, 'accepted_args' => 0 ];
`
