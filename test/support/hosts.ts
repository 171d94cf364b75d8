import { randomBytes } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { chown, lchown, mkdir, mkdtemp, realpath, rm, stat, symlink, writeFile } from 'node:fs/promises'
import { request, type IncomingHttpHeaders } from 'node:http'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { connectAgentHost } from '#adapters/agent-host/index.ts'
import { startSandboxHost } from '#adapters/sandbox-host/index.ts'
import { startLocalHost } from '#agent/local-host.ts'
import { endRecordedDaemons } from '#agent/system/daemon-records.ts'
import type { AppInstallation, SiteState, WebHost } from '#platform/ports/web-host.ts'

export const agentCommand = [
  process.execPath,
  '--import',
  'tsx',
  fileURLToPath(new URL('agent-cli.ts', import.meta.url)),
]

export function newHostFolder() {
  return mkdtemp(join(tmpdir(), 'porthole test '))
}

/** Deletes a stopped agent's data folder, with the folder that it may link to and any daemon left running. */
export async function removeHostData(dataDir: string) {
  const hostFolder = await realpath(join(dataDir, 'host')).catch(() => undefined)
  if (hostFolder) {
    if (existsSync(join(hostFolder, 'daemons'))) await endRecordedDaemons(join(hostFolder, 'daemons'))
    await rm(hostFolder, { recursive: true, force: true })
  }
  await rm(dataDir, { recursive: true, force: true })
}

export function agentPid(dataDir: string) {
  return Number(readFileSync(join(dataDir, 'agent.pid'), 'utf8'))
}

export interface Visit {
  status: number
  headers: IncomingHttpHeaders
  body: string
}

/** Asks a host on loopback for a site's page. The path is sent as it is given. */
export function visit(
  port: number,
  domain: string,
  path = '/',
  { form, cookie, from }: { form?: Record<string, string>; cookie?: string; from?: string } = {},
) {
  const headers = {
    host: `${domain}:${port}`,
    ...(cookie && { cookie }),
    ...(form && { 'content-type': 'application/x-www-form-urlencoded' }),
  }
  return new Promise<Visit>((resolve, reject) => {
    const options = { host: '127.0.0.1', port, path, headers, method: form ? 'POST' : 'GET', agent: false }
    request({ ...options, localAddress: from }, (response) => {
      let body = ''
      response.setEncoding('utf8').on('data', (text) => (body += text))
      response.on('error', reject)
      response.on('end', () => resolve({ status: response.statusCode ?? 0, headers: response.headers, body }))
    })
      .on('error', reject)
      .end(form && new URLSearchParams(form).toString())
  })
}

async function withSites(host: WebHost, sitesFolder: string) {
  const { httpPort, httpsPort, phpVersions } = await host.describe()

  /** A site that the host has not heard of yet, with the means to act as its owner and its visitors. */
  function newSite() {
    const key = `s${randomBytes(4).toString('hex')}`
    const domain = `${key}.sites.localhost`
    const database = { name: `${key}_wp`, user: `${key}_wp`, password: `d'b"\\$x ü?${key}` }
    const state: SiteState = {
      key,
      domains: [domain],
      php: { version: phpVersions.at(-1)!, workers: 4 },
      databases: [database.name],
      databaseUsers: [{ name: database.user, password: database.password, databases: [database.name] }],
    }
    const app: AppInstallation = {
      installer: 'wordpress',
      url: `http://${domain}:${httpPort}`,
      title: 'Harbour Bakery',
      database,
      admin: { username: 'owner', email: 'owner@demo.example', password: `a'd"m\\$in ü&${key}` },
    }
    const home = join(sitesFolder, key)
    const root = join(home, 'public')
    return {
      key,
      domain,
      state,
      app,
      home,
      root,
      visit: (path?: string, options?: Parameters<typeof visit>[3]) => visit(httpPort, domain, path, options),
      async upload(path: string, text: string) {
        const { uid, gid } = await stat(root)
        await mkdir(dirname(join(root, path)), { recursive: true })
        await writeFile(join(root, path), text)
        await chown(join(root, path), uid, gid)
      },
      async link(path: string, target: string) {
        const { uid, gid } = await stat(root)
        await symlink(target, join(root, path))
        await lchown(join(root, path), uid, gid)
      },
    }
  }

  async function addSite() {
    const site = newSite()
    await host.applySite(site.state)
    return site
  }

  return { host, httpPort, httpsPort, newSite, addSite }
}

export async function openSandbox(dataDir: string) {
  const host = await startSandboxHost({ dataDir })
  return { ...(await withSites(host, join(dataDir, 'sites'))), close: () => host.close() }
}

export async function openAgent(dataDir: string, flags: string[] = []) {
  const { address, close } = await startLocalHost({ dataDir, command: [...agentCommand, ...flags] })
  const sitesFolder = await realpath(join(dataDir, 'host/sites'))
  return { ...(await withSites(connectAgentHost(address), sitesFolder)), address, close }
}

export type TestHost = Awaited<ReturnType<typeof openSandbox>>
export type TestAgent = Awaited<ReturnType<typeof openAgent>>
export type TestSite = ReturnType<TestHost['newSite']>

/** Sends WordPress's sign-in form, and gives the session's cookies if it was accepted. */
export async function signInToWordpress(site: TestSite, password = site.app.admin.password) {
  const { headers } = await site.visit('/wp-login.php', {
    form: { log: site.app.admin.username, pwd: password },
  })
  const cookie = headers['set-cookie']?.map((line) => line.split(';')[0]).join('; ')
  return cookie?.includes('wordpress_logged_in') ? cookie : undefined
}
