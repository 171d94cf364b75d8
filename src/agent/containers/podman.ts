import { dirname, join } from 'node:path'
import { z } from 'zod'
import { containerServices } from '#shared/container-services.ts'
import { choosePort } from '../system/free-port.ts'
import { runCommand } from '../system/run-command.ts'
import { readStateFile, writeStateFile } from '../system/state-file.ts'
import { writeIfChanged } from '../web/access/login-daemon.ts'
import { imageFor } from './images.ts'
import type { Runner } from './runner.ts'

const PULL_SECONDS = 780

/** The same one at each start, since the site's settings name it. */
async function portOf(folder: string): Promise<number> {
  const file = join(folder, 'port.json')
  const port = (await readStateFile(file, z.int())) ?? (await choosePort('127.0.0.1', undefined))
  await writeStateFile(file, port)
  return port
}

/** `podman run` stays attached, so the agent supervises it as it does any daemon, and its output is the log. */
export function podmanRunner(program: string, httpPort: number): Runner {
  const podman = (...args: string[]): Promise<string> =>
    runCommand([program, ...args], { deadlineSeconds: PULL_SECONDS })

  return {
    offers: () => Promise.resolve(containerServices.map((service) => ({ service, version: null }))),

    async launch(container) {
      const { name, account, socket, folder, service, version } = container
      const image = imageFor(container, httpPort)
      const reference = `${image.repository}:${version}`
      await podman('image', 'exists', reference).catch(() => podman('pull', '--quiet', reference))

      const settings = Object.entries(image.environment ?? {}).map(([key, value]) => `${key}=${value}\n`)
      await writeIfChanged(join(folder, 'environment'), settings.join(''))
      if (image.file) await writeIfChanged(join(folder, 'file'), image.file.text, 0o644)
      const port = image.port && (await portOf(folder))
      const flags = [
        ...[
          '--rm',
          '--replace',
          '--pull=never',
          `--name=${name}`,
          `--hostname=${service}`,
          '--log-driver=none',
        ],
        ...[`--memory=${image.megabytes}m`, '--pids-limit=1024', '--security-opt=no-new-privileges'],
        `--env-file=${join(folder, 'environment')}`,
        ...(port
          ? [`--publish=127.0.0.1:${port}:${image.port}`]
          : [
              ...['--network=none', '--cap-drop=all', `--user=${account.uid}:${account.gid}`],
              `--volume=${dirname(socket)}:${dirname(socket)}`,
            ]),
        ...(image.data ? [`--volume=${name}:${image.data}`] : []),
        ...(image.file ? [`--volume=${join(folder, 'file')}:${image.file.path}:ro`] : []),
      ]
      return {
        command: [program, 'run', ...flags, reference, ...(image.command ?? [])],
        place: port ?? socket,
      }
    },

    halt: async (name) => void (await podman('rm', '--force', '--ignore', name)),
    // With --force, a volume that does not exist is no error.
    erase: async (name) => void (await podman('volume', 'rm', '--force', name)),
  }
}
