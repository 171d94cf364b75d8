import { appendFileSync, createReadStream, existsSync, mkdirSync } from 'node:fs'
import { realpath, stat } from 'node:fs/promises'
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import { basename, dirname, extname, join, sep } from 'node:path'
import { pipeline } from 'node:stream/promises'
import ipaddr from 'ipaddr.js'
import { HOLDING_PAGE, noticePage, SUSPENDED_PAGE, UNKNOWN_SITE_PAGE } from '#agent/pages.ts'
import { CHALLENGE_PATH, originOf, type WebPorts } from '#agent/site-addresses.ts'
import type { SiteState } from '#platform/ports/web-host.ts'

const HTML = 'text/html; charset=utf-8'
const CONTENT_TYPES: Record<string, string> = {
  '.html': HTML,
  '.htm': HTML,
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.mjs': 'text/javascript; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.json': 'application/json',
  '.xml': 'application/xml',
  '.pdf': 'application/pdf',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.ico': 'image/x-icon',
  '.woff2': 'font/woff2',
}
/** Dotfiles (and with them `..`), except the folder of RFC 8615, and PHP source. */
const PRIVATE_PATH = /[/\\]\.(?!well-known[/\\])|\.(?:php\d?|phtml|phar)$/i

const NOT_FOUND_PAGE = noticePage({
  label: '404',
  title: 'Page not found',
  paragraphs: ['This is a sandbox site: it serves plain files and runs no PHP.'],
})

export function serveSites(
  ports: WebPorts,
  siteAt: (
    domain: string,
  ) => { state: SiteState; root: string; challenges: string; logs: string } | undefined,
): RequestListener {
  return (request, response) => {
    const domain = (request.headers.host ?? '').toLowerCase().replace(/\.?(?::\d+)?$/, '')
    const site = siteAt(domain)
    if (!site) return sendPage(response, 404, UNKNOWN_SITE_PAGE)
    const { suspended, preview, httpUser } = site.state
    logWhenDone(site.logs, request, response)
    const path = request.url ?? '/'
    if (CHALLENGE_PATH.test(path) && existsSync(join(site.challenges, path)))
      return void serveFile(site.challenges, request, response).catch(() => response.destroy())
    if (suspended) return sendPage(response, 503, SUSPENDED_PAGE)
    const target = site.state.redirects?.includes(domain) ? (site.state.domains[0] ?? domain) : domain
    const origin = originOf(site.state, target, ports)
    if (target !== domain || (origin.startsWith('https:') && request.socket.localPort === ports.httpPort))
      return void response.writeHead(301, { location: origin + (path.startsWith('/') ? path : '/') }).end()
    if (isBlocked(site.state, request.socket.remoteAddress)) return void response.writeHead(403).end()
    if (preview) response.setHeader('x-robots-tag', 'noindex, nofollow')
    const login = httpUser && Buffer.from(`${httpUser.username}:${httpUser.password}`).toString('base64')
    if (login && request.headers.authorization !== `Basic ${login}`) {
      return void response.writeHead(401, { 'www-authenticate': 'Basic realm="Protected"' }).end()
    }
    serveFile(site.root, request, response).catch(() => response.destroy())
  }
}

function isBlocked({ blocked = [] }: SiteState, visitor: string | undefined): boolean {
  if (!visitor) return false
  const address = ipaddr.process(visitor)
  return blocked
    .map((network) => ipaddr.parseCIDR(network))
    .some((network) => network[0].kind() === address.kind() && address.match(network))
}

/** In the format of the real host's access log. */
function logWhenDone(folder: string, request: IncomingMessage, response: ServerResponse): void {
  const { socket, method, url, httpVersion, headers } = request
  const [visitor, sentBefore] = [socket.remoteAddress, socket.bytesWritten]
  const quoted = (text = '-'): string => `"${text.replaceAll('"', '\\x22')}"`
  response.once('close', () => {
    const asked = `${visitor} - - [${new Date().toISOString()}] ${quoted(`${method} ${url} HTTP/${httpVersion}`)}`
    const answered = `${response.statusCode} ${socket.bytesWritten - sentBefore}`
    try {
      mkdirSync(folder, { recursive: true })
      appendFileSync(
        join(folder, 'access.log'),
        `${asked} ${answered} ${quoted(headers.referer)} ${quoted(headers['user-agent'])} -\n`,
      )
    } catch {
      // A log that cannot be written must not end the portal.
    }
  })
}

function sendPage(response: ServerResponse, status: number, page: string): void {
  response.writeHead(status, { 'content-type': HTML, 'cache-control': 'no-store' }).end(page)
}

async function serveFile(root: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    response.writeHead(405, { allow: 'GET, HEAD' }).end()
    return
  }
  const [path = '/'] = (request.url ?? '/').split('?')
  const found = await locate(root, path.endsWith('/') ? `${path}index.html` : path)
  if (!found) {
    return path === '/' ? sendPage(response, 200, HOLDING_PAGE) : sendPage(response, 404, NOT_FOUND_PAGE)
  }
  if (found.isFolder) {
    response.writeHead(301, { location: `./${basename(path)}/` }).end()
    return
  }
  response.writeHead(200, {
    'content-type': CONTENT_TYPES[extname(found.file).toLowerCase()] ?? 'application/octet-stream',
    'x-content-type-options': 'nosniff',
  })
  await pipeline(createReadStream(found.file), response)
}

/** Judges the path as asked and again with its links followed. Whatever cannot be read is not there. */
async function locate(root: string, path: string): Promise<{ file: string; isFolder: boolean } | undefined> {
  try {
    const asked = decodeURIComponent(path)
    if (PRIVATE_PATH.test(asked)) return undefined
    const realRoot = join(await realpath(dirname(root)), basename(root))
    const file = await realpath(join(realRoot, asked))
    if (!file.startsWith(realRoot + sep) || PRIVATE_PATH.test(file.slice(realRoot.length))) return undefined
    const stats = await stat(file)
    return stats.isFile() || stats.isDirectory() ? { file, isFolder: stats.isDirectory() } : undefined
  } catch {
    return undefined
  }
}
