import { join } from 'node:path'
import { Readable } from 'node:stream'
import { findContainer, siteSuspended } from '#agent/containers/rules.ts'
import type { SiteContainers } from '#platform/ports/web-host-containers.ts'
import type { SiteMail } from '#platform/ports/web-host-mail.ts'
import type { SiteState } from '#platform/ports/web-host.ts'
import { containerServices } from '#shared/container-services.ts'
import { filesBelow, unpack } from './unpack.ts'

/** Mail and containers are state only: imported messages are kept as files, and nothing listens. */
export function sandboxServices(
  dataDir: string,
  stateOf: (key: string) => SiteState,
): SiteMail & SiteContainers {
  const about = <Answer>(key: string, answer: (state: SiteState) => Answer): Promise<Answer> =>
    Promise.resolve(key).then(stateOf).then(answer)
  const mailOf = (key: string): string => join(dataDir, 'sites', stateOf(key).key, '.mail')
  return {
    async listMessages(key, boxId) {
      const files = await filesBelow(join(mailOf(key), `${boxId}`))
      const names = files.flatMap((path) => /\/(?:cur|new)\/([^/]+)$/.exec(path)?.[1] ?? [])
      return Readable.from(
        names.map((name) => `${name}\n`),
        { objectMode: false },
      )
    },
    importMail: async (key, archive) => unpack(archive, mailOf(key)),
    describeMail: () => Promise.resolve({ obstacle: null, ports: null }),
    confirmMail: (key) => about(key, () => undefined),
    measureBoxes: (key) => about(key, ({ mail }) => (mail?.boxes ?? []).map(({ id }) => ({ id, bytes: 0 }))),
    inspectContainers: (key) =>
      about(key, ({ containers = [], suspended }) => ({
        offers: containerServices.map((service) => ({ service, version: null })),
        containers: containers.map(({ id, service }) => ({
          id,
          state: suspended ? 'stopped' : 'running',
          hostname: `${service}-${id}.sandbox.invalid`,
          ports: [],
        })),
      })),
    startContainer: (key, id) =>
      about(key, (state) => {
        findContainer(state, id)
        if (state.suspended) throw siteSuspended()
      }),
    readContainerLog: (key) =>
      about(key, () => 'The sandbox host keeps containers as state, and runs none.\n'),
  }
}
