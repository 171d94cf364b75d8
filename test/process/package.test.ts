import { execFile } from 'node:child_process'
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { ok } from '#test/support/caller.ts'
import { copyTemplate } from '#test/support/copy-template.ts'
import { startDemo, temporaryFolder } from '#test/support/demo-process.ts'
import { visit } from '#test/support/hosts.ts'
import { signInOver, untilSucceeded } from '#test/support/purchase.ts'
import { buyPlan } from '#test/support/shopping.ts'
import { isThorough } from '#test/support/thorough.ts'

// Under `npm test` the environment points npm at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name)),
)
const npm = (cwd: string, ...args: string[]) =>
  promisify(execFile)('npm', [...args, '--prefer-offline'], { cwd, env })

const sources = {
  async 'a packed file'(folder: string) {
    // Without scripts: a rebuild would pull dist from under the other tests.
    const { stdout } = await npm('.', 'pack', '--ignore-scripts', '--json', '--pack-destination', folder)
    return join(folder, JSON.parse(stdout)[0].filename)
  },
  // The last commit, not the working tree. npm installs and builds it anew, which takes two minutes.
  ...(isThorough && { 'a git URL': async () => `git+${pathToFileURL(process.cwd())}` }),
}

test.each(Object.keys(sources))(
  'installed from %s, the demo completes a purchase',
  { timeout: 400_000 },
  async (source) => {
    const folder = await temporaryFolder()
    onTestFinished(() => rm(folder, { recursive: true, force: true }))
    const cwd = join(folder, 'provider')
    await mkdir(cwd)
    await writeFile(join(cwd, 'package.json'), '{}')
    await npm(cwd, 'install', await sources[source](folder))

    const dataDir = join(folder, 'data')
    await copyTemplate(dataDir)
    const demo = await startDemo({ command: [join(cwd, 'node_modules/.bin/porthole')], cwd, dataDir })
    onTestFinished(() => demo.stop())
    const customer = await signInOver(demo.url)
    const { task, site_id } = await buyPlan(customer)
    await untilSucceeded(customer, task)
    const site = await ok(customer.get(`/api/v1/site/${site_id}`))
    expect((await visit(Number(new URL(site.url).port), site.domain)).status).toBe(200)

    const page = await customer.get('/shop', { accept: 'text/html' })
    expect((await customer.get(/src="(\/assets\/[^"]+)"/.exec(page.text)![1])).status).toBe(200)
  },
)
