import { Refusal } from '#platform/ports/refusal.ts'
import type { PatchReport } from '#platform/ports/web-host-harbor.ts'
import { changed, readPatch, reversed, stateOf, UnusablePatch, type FileChange } from '#shared/patch-file.ts'
import type { HomeFiles } from './home-files.ts'

interface Examined {
  change: FileChange
  text: string | null
  state: ReturnType<typeof stateOf>
}

const MOST_BYTES_READ = 100 * 1024 * 1024

// Old shops mix encodings. With a character for each byte, whatever a patch does not touch stays as it is.
const asBytes = (text: string): string => Buffer.from(text).toString('latin1')

function changesOf(diff: string): FileChange[] {
  try {
    const changes = readPatch(diff)
    for (const hunk of changes.flatMap(({ patch }) => patch.hunks)) hunk.lines = hunk.lines.map(asBytes)
    return changes
  } catch (error) {
    throw error instanceof UnusablePatch ? new Refusal('invalid_patch', `${error.message}.`) : error
  }
}

async function examine(files: HomeFiles, diff: string): Promise<Examined[]> {
  const examined = []
  let bytes = 0
  for (const change of changesOf(diff)) {
    const text = (await files.read(`public/${change.path}`))?.toString('latin1') ?? null
    bytes += text?.length ?? 0
    if (bytes > MOST_BYTES_READ)
      throw new Refusal('too_large', 'The files of this patch hold more than 100 MB.')
    examined.push({ change, text, state: stateOf(text, change) })
  }
  return examined
}

function report(examined: Examined[]): PatchReport {
  const edited = examined.filter(({ change }) => !change.creates && !change.removes)
  if (edited.length > 0 && edited.every(({ text }) => text === null))
    return { state: 'not_applicable', conflicts: [] }
  const conflicts = examined.filter(({ state }) => state === 'conflict').map(({ change }) => change.path)
  if (conflicts.length > 0) return { state: 'conflict', conflicts: conflicts.slice(0, 5) }
  return { state: examined.every(({ state }) => state === 'applied') ? 'applied' : 'missing', conflicts }
}

export async function checkPatch(files: HomeFiles, diff: string): Promise<PatchReport> {
  return report(await examine(files, diff))
}

/** Files that are as wanted already are left, so a call that was cut off is finished by the next. */
export async function setPatch(files: HomeFiles, diff: string, isApplied: boolean): Promise<void> {
  const examined = await examine(files, diff)
  const { state, conflicts } = report(examined)
  if (state === 'not_applicable')
    throw new Refusal(
      'patch_conflict',
      'This site does not have the files that the patch changes. Nothing was changed.',
    )
  if (state === 'conflict')
    throw new Refusal(
      'patch_conflict',
      `The patch does not fit ${conflicts.join(', ')}. Nothing was changed.`,
    )

  const write = ({ path }: FileChange, text: string | null): Promise<void> =>
    files.write(`public/${path}`, text === null ? null : Buffer.from(text, 'latin1'))
  const written: Examined[] = []
  try {
    for (const file of examined.filter((each) => (each.state === 'applied') !== isApplied)) {
      const text = changed(file.text, isApplied ? file.change : reversed(file.change))
      if (text !== false) await write(file.change, text)
      written.push(file)
    }
  } catch (error) {
    for (const { change, text } of written) await write(change, text)
    throw error
  }
}
