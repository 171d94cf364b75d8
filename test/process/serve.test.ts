import { execFile, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { rm } from 'node:fs/promises'
import { promisify } from 'node:util'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { demoEmails, demoPassword } from '#app/demo/logins.ts'
import { Caller, ok, over } from '#test/support/caller.ts'
import { builtCli, startDemo, temporaryFolder } from '#test/support/demo-process.ts'
import { freePort } from '#test/support/free-port.ts'
import { describeNeeding } from '#test/support/needs.ts'
import { findPostgres, startPostgres } from '#test/support/postgres.ts'
import { addCard, registration } from '#test/support/shopping.ts'
import { startSmtpServer } from '#test/support/smtp-server.ts'

let dataDir: string
beforeAll(async () => void (dataDir = await temporaryFolder()))
afterAll(() => rm(dataDir, { recursive: true, force: true }))

test('a real portal has no sandbox, guards its data folder, and stops cleanly with a stream open', async () => {
  const serve = { subcommand: 'serve', dataDir }
  const portal = await startDemo(serve)
  onTestFinished(() => portal.stop())
  const visitor = new Caller(over(portal.url))
  expect((await visitor.get('/api/v1/sandbox/outbox')).status).toBe(404)
  expect(
    (await visitor.post('/user/login', { username: demoEmails.staff, password: demoPassword })).status,
  ).toBe(401)
  expect(await ok(visitor.get('/api/v1/company/settings'))).toMatchObject({
    demo: null,
    sandbox_payments: false,
  })
  await ok(visitor.post('/client/register', registration()))
  await expect(addCard(visitor)).rejects.toThrow(/422/)
  await expect(startDemo(serve)).rejects.toThrow(/Another Porthole is using/)

  const code = /\/setup#code=(\S+)/.exec(portal.output())?.[1]
  const { first_name, last_name, password } = registration()
  const claims = ['one', 'two'].map((name) =>
    new Caller(over(portal.url)).post('/api/v1/setup', {
      code,
      first_name,
      last_name,
      password,
      email: `${name}@provider.example`,
    }),
  )
  const statuses = (await Promise.all(claims)).map(({ status }) => status)
  expect(statuses.toSorted()).toEqual([201, 409])

  const stream = await fetch(`${portal.url}/api/v1/events`, { headers: visitor.headers })
  expect(await portal.kill('SIGTERM')).toBe(0)
  expect(await stream.text()).toContain('event: ready')
  const lines = portal
    .output()
    .trim()
    .split('\n')
    .filter((line) => !line.includes('/setup#code='))
    .map((line) => JSON.parse(line))
  expect(lines).toContainEqual(expect.objectContaining({ route: '/client/register', status: 201 }))

  const porthole = (...args: string[]) =>
    spawnSync(builtCli[0], [builtCli[1], ...args, '--data', dataDir, '--port', String(portal.port)], {
      env: {},
      encoding: 'utf8',
    })
  const administrator = `${statuses[0] === 201 ? 'One' : 'Two'}@provider.example`
  expect(porthole('recover-admin', administrator).stdout).toMatch(/http:\S+#code=\S+/)
  expect(porthole('doctor')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/ok +Database[^]*FAILED +Mail/),
  })

  await expect(startDemo({ dataDir })).rejects.toThrow(/holds a real portal/)
  await expect(startDemo({ ...serve, env: { PORTHOLE_SECRET_KEY: 'ab'.repeat(32) } })).rejects.toThrow(
    /not this database's/,
  )
})

describeNeeding('Separate processes', findPostgres() ? [] : ['postgresql'], () => {
  test("the API's process reports and is backed up while it runs, and a worker sends the mail that it queued", async () => {
    const [postgres, smtp] = [await startPostgres(), await startSmtpServer()]
    onTestFinished(() => Promise.all([postgres.stop(), smtp.close()]).then(() => {}))
    const env = {
      DATABASE_URL: await postgres.createDatabase('portal'),
      SMTP_URL: smtp.url,
      PORTHOLE_URL: 'https://my.provider.example',
      PORTHOLE_SECRET_KEY: 'cd'.repeat(32),
    }
    const metricsPort = String(await freePort())
    const portal = await startDemo({
      subcommand: 'serve',
      flags: ['--no-worker'],
      env: { ...env, PORTHOLE_METRICS_PORT: metricsPort },
    })
    onTestFinished(() => portal.stop())
    const { email } = await ok(new Caller(over(portal.url)).post('/client/register', registration()))
    const metrics = await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text()
    expect(metrics).toContain(
      'porthole_request_seconds_count{method="POST",route="/client/register",status="2xx"} 1',
    )
    expect(metrics).toContain('porthole_mail_unsent 1')

    const run = (...args: string[]) =>
      promisify(execFile)(builtCli[0], [builtCli[1], ...args, '--data', portal.dataDir], {
        env: { ...process.env, ...env, PORTHOLE_NEW_SECRET_KEY: 'ef'.repeat(32) },
      })
    expect((await run('backup', `${dataDir}/backup.gz`)).stdout).toMatch(/^Wrote \d+ rows/)
    await expect(run('rotate-key')).rejects.toThrow('Stop them all first')

    const worker = spawn(builtCli[0], [builtCli[1], 'worker'], {
      env: { ...process.env, ...env },
      stdio: 'ignore',
    })
    onTestFinished(() => void worker.kill('SIGKILL'))
    await expect.poll(() => smtp.received, { timeout: 60_000 }).toHaveLength(1)
    expect(smtp.received[0]).toMatchObject({
      recipients: [email],
      text: expect.stringContaining('https://my.provider.example/verify-email#code='),
    })
    worker.kill('SIGTERM')
    expect((await once(worker, 'exit'))[0]).toBe(0)
  })
})
