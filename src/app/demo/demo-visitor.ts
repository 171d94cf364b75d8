import type { FastifyInstance } from 'fastify'
import * as z from 'zod'
import { login } from '#features/accounts/contract.ts'
import { fillPath, type Endpoint, type Written } from '#shared/api/endpoint.ts'
import { demoPassword } from './logins.ts'

/** Makes calls as a browser would, so that demo data comes from the real use cases. */
export class DemoVisitor {
  private authorization = ''
  private cookie = ''

  constructor(
    private readonly server: FastifyInstance,
    private readonly host = '127.0.0.1',
  ) {}

  async call<E extends Endpoint>(
    endpoint: E,
    body: Written<E, 'body'>,
    params?: Record<string, unknown>,
  ): Promise<z.output<E['output']>> {
    const reply = await this.server.inject({
      method: endpoint.method,
      url: fillPath(endpoint.path, params),
      headers: {
        host: this.host,
        authorization: this.authorization,
        cookie: this.cookie,
        'content-type': 'application/json',
      },
      payload: JSON.stringify({ _action: endpoint.action, ...(body ?? {}) }),
    })
    if (reply.statusCode >= 400) throw new Error(`The demo's call ${endpoint.name} failed: ${reply.body}`)
    this.authorization = String(reply.headers.authorization ?? this.authorization)
    const output: E['output'] = endpoint.output
    return z.parse(output, z.object({ data: z.unknown() }).parse(reply.json()).data)
  }

  async upload(
    endpoint: Endpoint,
    params: Record<string, unknown>,
    filename: string,
    payload: string,
  ): Promise<void> {
    const reply = await this.server.inject({
      method: endpoint.method,
      url: fillPath(endpoint.path, params),
      query: { filename },
      headers: {
        host: this.host,
        authorization: this.authorization,
        'content-type': 'application/octet-stream',
      },
      payload,
    })
    if (reply.statusCode >= 400) throw new Error(`The demo's upload ${endpoint.name} failed: ${reply.body}`)
  }

  /** Opens a link that redirects, and keeps its cookie. */
  async follow(url: string): Promise<void> {
    const { cookies } = await this.server.inject({ url, headers: { host: this.host } })
    this.cookie = cookies.map(({ name, value }) => `${name}=${value}`).join('; ')
  }

  async signIn(email: string): Promise<this> {
    await this.call(login, { username: email, password: demoPassword })
    return this
  }
}
