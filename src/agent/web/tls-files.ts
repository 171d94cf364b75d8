import { createHash } from 'node:crypto'
import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { ifPresent } from '../system/errors.ts'
import { ensureFolder } from '../system/folders.ts'
import { writeIfChanged } from './access/login-daemon.ts'
import type { Site } from './host-context.ts'

/** Named by its content, so a new certificate changes nginx's configuration and never overwrites the one in use. */
export function certificateFile({ state, paths }: Site): string | undefined {
  const digest = state.tls && createHash('sha256').update(state.tls.chain).digest('hex').slice(0, 16)
  return digest && join(paths.certificates, `${digest}.pem`)
}

export async function writeCertificate(site: Site): Promise<void> {
  const [file, { tls }] = [certificateFile(site), site.state]
  if (!file || !tls) return
  await ensureFolder(site.paths.certificates, 0o700)
  await writeIfChanged(file, `${tls.chain}\n${tls.key}`)
}

export async function removeOldCertificates(site: Site): Promise<void> {
  for (const name of (await ifPresent(readdir(site.paths.certificates))) ?? []) {
    const file = join(site.paths.certificates, name)
    if (file !== certificateFile(site)) await rm(file, { force: true })
  }
}
