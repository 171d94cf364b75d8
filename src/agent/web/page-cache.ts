import { existsSync } from 'node:fs'
import { runCommand } from '../system/run-command.ts'
import type { HostContext, Site } from './host-context.ts'

/** Only these leave a visitor anonymous. Any other cookie may be a login or a cart, whatever the app. */
const HARMLESS_COOKIES =
  '_ga\\w*|_gid|_gcl_\\w+|_fbp|_hj\\w+|_pk_[\\w.]+|__utm\\w|__cf\\w+|cf_clearance|wordpress_test_cookie'
const PRIVATE_PATHS = 'wp-admin|wp-json|admin|user|customer|account|my-account|login|cart|basket|checkout'

/** For nginx's `http` block. `$personal` is empty for a request whose answer may be shared. */
export const CACHE_RULES = String.raw`
  map $http_cookie $personal_cookie { default 1; "" ""; "~^(?:\s*(?:${HARMLESS_COOKIES})=[^;]*(?:;|$))*$" ""; }
  map $request_uri $personal_path { default ""; "~*/(?:${PRIVATE_PATHS})(?:/|$)" 1; "~*\.php" 1; }
  map $personal_cookie$personal_path$is_args$http_authorization $personal { default 1; "" ""; }
  fastcgi_cache_key "$scheme $request_method $http_host $request_uri";
  fastcgi_cache_bypass $personal;
  fastcgi_no_cache $personal;
  fastcgi_cache_use_stale updating;`

/** For a site's `server` block. nginx itself keeps no answer that sets a cookie or says that it is private. */
export function cacheSettings({ state }: Site): string {
  if (!state.cacheMinutes) return ''
  return `fastcgi_cache ${state.key};
    fastcgi_cache_valid 200 301 ${state.cacheMinutes}m;
    add_header X-Cache $upstream_cache_status always;`
}

export const STATIC_FILES = String.raw`location ~* \.(?:css|m?js|woff2?|ttf|otf|ico|svg|png|jpe?g|gif|webp|avif|mp4|webm)$ {
      expires 30d;
      gzip_static on;
      try_files $uri /index.php$is_args$args;
    }`

/** nginx takes a page whose file is gone for a miss. */
export async function purgePageCache({ webAccount }: HostContext, { paths }: Site): Promise<void> {
  if (!existsSync(paths.pageCache)) return
  // find ends with 1 when nginx removes a file first.
  await runCommand(['find', paths.pageCache, '-type', 'f', '-delete'], { as: webAccount, accept: [0, 1] })
}
