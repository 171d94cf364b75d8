import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { installPackages } from './install-packages.ts'
import { portalOrigin } from './join-portal.ts'

function machine(failing?: string) {
  const folder = mkdtempSync(join(tmpdir(), 'porthole-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const policyFile = join(folder, 'policy-rc.d')
  const ran: string[] = []
  const run = async (command: string[]) => {
    ran.push(`${command.join(' ')}${existsSync(policyFile) ? ' (services held)' : ''}`)
    if (command[1] === failing) throw new Error('It failed')
  }
  return { policyFile, hasSystemd: true, run, ran }
}

test('packages are installed without their own services, now or at boot', async () => {
  const host = machine()
  await installPackages(['nginx-light', 'wordpress'], host)
  expect(host.ran).toEqual([
    'apt-get update (services held)',
    'apt-get install --yes --no-install-recommends nginx-light wordpress php (services held)',
    'systemctl disable nginx',
  ])
})

test("a failed install leaves no policy behind, and the machine's own policy is kept", async () => {
  const [failing, ruled] = [machine('install'), machine()]
  await expect(installPackages(['restic'], failing)).rejects.toThrow('It failed')
  expect(existsSync(failing.policyFile)).toBe(false)
  writeFileSync(ruled.policyFile, 'own')
  await installPackages(['restic'], ruled)
  expect(readFileSync(ruled.policyFile, 'utf8')).toBe('own')
})

test("an agent's credentials never cross a network in the clear", () => {
  expect(portalOrigin('https://my.example.com/staff/hosts')).toBe('https://my.example.com')
  expect(portalOrigin('http://127.0.0.1:4300')).toBe('http://127.0.0.1:4300')
  for (const typed of ['http://my.example.com', 'http://127.0.0.1.example.com', 'my.example.com'])
    expect(() => portalOrigin(typed)).toThrow(/HTTPS/)
})
