import { Refusal } from '#platform/ports/refusal.ts'
import type { HomeFiles } from './home-files.ts'

/** In the site's home, beside `public/`. */
export const QUARANTINE = '.quarantine'

export async function setQuarantine(
  files: HomeFiles,
  { id, path }: { id: number; path: string },
  isHeld: boolean,
): Promise<void> {
  const held = `${QUARANTINE}/${id}`
  const [from, to] = isHeld ? [path, held] : [held, path]
  if (await files.exists(to)) {
    if (!isHeld && (await files.exists(held)))
      throw new Refusal('file_exists', `There is another file at ${path} now. Move or delete it first.`)
    return
  }
  if (!(await files.exists(from)))
    throw new Refusal(
      'file_gone',
      isHeld ? `${path} is no longer there.` : `${path} is no longer in quarantine.`,
    )
  await files.move(from, to)
}
