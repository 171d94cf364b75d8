import { createHash } from 'node:crypto'
import { lstat, readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import {
  codeReport,
  removalMessage,
  removedFunctions,
  requirePhp,
  type Finding,
} from '#agent/php-findings.ts'
import { ifPresent } from '#agent/system/errors.ts'
import type { SiteCare } from '#platform/ports/web-host-care.ts'
import { pictureWidths } from '#shared/site-care.ts'

/** Invented, so that a run shows each outcome: the slider's update moves the page, and the shop's is fatal. */
const CATALOGUE = [
  { kind: 'core', slug: 'wordpress', name: 'WordPress (sandbox)', from: '6.1', to: '6.1' },
  { kind: 'plugin', slug: 'demo-forms', name: 'Demo Forms', from: '1.4.0', to: '1.4.1' },
  { kind: 'plugin', slug: 'demo-slider', name: 'Demo Slider', from: '2.2.0', to: '3.0.0' },
  { kind: 'plugin', slug: 'demo-shop', name: 'Demo Shop', from: '5.0.2', to: '5.1.0' },
  { kind: 'theme', slug: 'demo-theme', name: 'Demo Theme', from: '1.0', to: '1.0' },
] as const
const FATAL = 'Fatal error: an invented one, in wp-content/plugins/demo-shop/demo-shop.php on line 12'

interface Parts {
  /** Refuses a site that the host does not have. */
  rootOf: (key: string) => string
  has: (key: string) => boolean
  phpVersions: string[]
}

export function sandboxCare({ rootOf, has, phpVersions }: Parts): SiteCare {
  // Among the site's files, so that backups, copies and rollbacks carry it.
  const fileOf = (key: string): string => join(rootOf(key), '.sandbox-updates')
  const updatedOn = async (key: string): Promise<string[]> =>
    ((await ifPresent(readFile(fileOf(key), 'utf8'))) ?? '').split('\n')

  return {
    async listSoftware(key) {
      const updated = await updatedOn(key)
      const software = CATALOGUE.map(({ from, to, ...each }) => {
        const version = updated.includes(each.slug) ? to : from
        const offers = version === to ? [] : [{ version: to, url: `sandbox:${each.slug}`, obstacle: null }]
        return { ...each, version, offers }
      })
      return { software, sourceError: null }
    },
    async installUpdate(key, { slug }) {
      await writeFile(fileOf(key), `${slug}\n`, { flag: 'a' })
      return createHash('sha256').update(slug).digest('hex')
    },
    async capturePage(key) {
      const [updated, { drawPage }] = await Promise.all([updatedOn(key), import('./draw-page.ts')])
      const isFatal = updated.includes('demo-shop')
      const look = isFatal ? 'blank' : updated.includes('demo-slider') ? 'shifted' : 'usual'
      return {
        status: isFatal ? 500 : 200,
        errors: isFatal ? [{ isFatal, text: FATAL }] : [],
        pictures: pictureWidths.map((width) => ({ width, png: drawPage(width, look) })),
      }
    },
    async checkPhpCode(key, version) {
      requirePhp(version, phpVersions)
      const [root, removed] = [rootOf(key), removedFunctions(version)]
      const findings: Finding[] = []
      let fileCount = 0
      for (const name of await readdir(root, { recursive: true })) {
        const stats = name.endsWith('.php') ? await lstat(join(root, name)) : undefined
        if (!stats?.isFile() || stats.size > 2 * 1024 * 1024) continue
        fileCount++
        for (const [index, line] of (await readFile(join(root, name), 'utf8')).split('\n').entries()) {
          for (const [, called = ''] of line.matchAll(/(?<![\w>:$.])(\w+)\(/g)) {
            const since = removed.get(called)
            const place = { file: `public/${name}`, line: index + 1 }
            if (since) findings.push({ ...place, severity: 'error', message: removalMessage(called, since) })
          }
        }
      }
      return codeReport('the sandbox’s text search for removed functions', fileCount, findings)
    },
    // Its server is part of the portal's own process and runs no code, so a site that it has is up.
    probeSites: (keys) => Promise.resolve(keys.map((key) => (has(key) ? 200 : 0))),
  }
}
