import { beforeAll, describe, expect, test } from 'vitest'
import { ok, type Caller } from './caller.ts'
import type { OwnedSite } from './site-owner.ts'

interface Setting {
  owner: Caller
  staff: Caller
  site: OwnedSite
  settle: () => Promise<void>
}

export const diffOf = (file: string, from: string, to: string) =>
  `--- a/${file}\n+++ b/${file}\n@@ -1,2 +1,2 @@\n top\n-${from}\n+${to}\n`

/** What the real host and the sandbox must both do. */
export function testSafeHarbor(setUp: () => Promise<Setting>) {
  describe('safe harbor', () => {
    let owner: Caller, staff: Caller, site: OwnedSite, settle: Setting['settle'], service: string
    const served = async (name: string) => (await site.visit(`/${name}`)).body
    const addPatch = async (name: string, diff: string) =>
      `${service}/patches/${(await ok(staff.post('/api/v1/staff/magento-patch', { name, diff }))).id}`
    const detected = async (name: string) => {
      await settle()
      return (await ok(owner.get(`${service}/patches`))).find((patch) => patch.name === name)
    }

    beforeAll(async () => {
      ;({ owner, staff, site, settle } = await setUp())
      service = `/service/${site.service_id}`
      await ok(owner.post(`${service}/safe-harbor`, {}))
      await settle()
    })

    test('a marker file is found, quarantined and restored', async () => {
      const rules = 'rule test_marker { strings: $a = "harmless-test-marker" condition: $a }'
      await ok(staff.post('/api/v1/staff/malware-rule', { name: 'Test', rules }))
      await site.put('marked é.txt', 'a harmless-test-marker')
      await site.done(owner.post(`${service}/malware/scan`, {}))
      const hits = await ok(owner.get(`${service}/malware`))
      expect(hits).toMatchObject([{ path: 'public/marked é.txt', rules: ['test_marker'], status: 'found' }])
      const [hit, url] = [`${service}/malware/${hits[0].id}`, encodeURI('marked é.txt')]

      await site.done(owner.post(`${hit}/quarantine`, {}))
      expect(await served(url)).not.toContain('harmless-test-marker')
      await site.done(owner.post(`${service}/malware/scan`, {}))
      expect((await ok(owner.get(`${service}/malware/scan`)))[0]).toMatchObject({
        hit_count: 0,
        is_complete: true,
      })
      await site.done(owner.post(`${hit}/restore`, {}))
      expect(await served(url)).toBe('a harmless-test-marker')

      await site.done(owner.post(`${hit}/quarantine`, {}))
      await site.put('marked é.txt', 'clean')
      expect((await site.outcome(owner.post(`${hit}/restore`, {}))).task.error.message).toContain(
        'another file',
      )
      expect(await served(url)).toBe('clean')
    })

    test('a blacklisted address gets 403, and its neighbour does not', async () => {
      await site.put('open.txt', 'open')
      const statuses = async (...hosts: number[]) => {
        await settle()
        return Promise.all(
          hosts.map(async (n) => (await site.visit('/open.txt', { from: `127.0.0.${n}` })).status),
        )
      }
      const address = '127.0.0.2\r\n127.0.0.5 - 127.0.0.9, 2001:DB8::/32'
      const { entries } = await ok(owner.post(`${service}/blacklist`, { address }))
      expect(await statuses(1, 2, 4, 5, 9, 10)).toEqual([200, 403, 200, 403, 403, 200])
      for (const path of ['/', '/index.php'])
        expect((await site.visit(path, { from: '127.0.0.2' })).status).toBe(403)
      await ok(owner.call('DELETE', `${service}/blacklist/${entries[0].id}`))
      expect(await statuses(2, 5)).toEqual([200, 403])
    })

    test('a patch is detected, applied and reverted, and one that does not fit changes nothing', async () => {
      await site.put('shop.txt', 'moved\r\ntop\r\nold é\r\n')
      await site.put('other.txt', 'top\nedited\n')
      const body = { site_id: site.id }
      const misfit = await addPatch(
        'Misfit',
        diffOf('shop.txt', 'old é', 'new') + diffOf('other.txt', 'old', 'new'),
      )
      expect(await detected('Misfit')).toMatchObject({ state: 'conflict', conflicts: ['other.txt'] })
      expect((await site.outcome(owner.post(`${misfit}/apply`, body))).task.error.message).toContain(
        'other.txt',
      )
      expect([await served('shop.txt'), await served('other.txt')]).toEqual([
        'moved\r\ntop\r\nold é\r\n',
        'top\nedited\n',
      ])

      const added = '--- /dev/null\n+++ b/lib/added.txt\n@@ -0,0 +1 @@\n+added\n'
      const patch = await addPatch('Fits', diffOf('shop.txt', 'old é', 'new ü') + added)
      expect((await detected('Fits')).state).toBe('missing')
      await site.done(owner.post(`${patch}/apply`, body))
      expect([await served('shop.txt'), await served('lib/added.txt')]).toEqual([
        'moved\r\ntop\r\nnew ü\r\n',
        'added\n',
      ])
      expect((await detected('Fits')).state).toBe('applied')
      await site.done(owner.post(`${patch}/revert`, body))
      expect(await served('shop.txt')).toBe('moved\r\ntop\r\nold é\r\n')
      expect(await served('lib/added.txt')).not.toBe('added\n')
      expect((await ok(owner.get(`${service}/history?match[type]=patch`))).map(({ type }) => type)).toEqual([
        'patch_reverted',
        'patch_applied',
        'patch_failed',
      ])
    }, 120_000)
  })
}
