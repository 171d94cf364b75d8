import { applyPatch, parsePatch, reversePatch, type StructuredPatch } from 'diff'
import { mostPatchedFiles } from './safe-harbor.ts'

/** A fault of the patch itself, in words for whoever supplied it. */
export class UnusablePatch extends Error {}

export interface FileChange {
  /** From the shop's root. */
  path: string
  creates: boolean
  removes: boolean
  patch: StructuredPatch
}

const NO_FILE = '/dev/null'

/** Without the shell script of a Magento 1 patch, the signature of `git format-patch`, or Windows' line ends. */
export function bareDiff(text: string): string {
  const plain = text.replace(/^\uFEFF/, '').replace(/\r\n/g, '\n')
  const diff = plain.slice(Math.max(plain.search(/^__PATCHFILE_FOLLOWS__$/m), 0))
  const start = Math.max(diff.search(/^(diff |--- )/m), 0)
  return diff
    .slice(start)
    .replace(/\n-- ?\n\d[^\n]*\n*$/, '\n')
    .replace(/(?<!\n)$/, '\n')
}

function parse(diff: string): StructuredPatch[] {
  if (/^(GIT binary patch|Binary files .* differ|(rename|copy) from .*)$/m.test(diff))
    throw new UnusablePatch(
      'This patch renames files or changes binary ones. Only changes to text can be applied',
    )
  // Applying it would search outwards from that line, for ever.
  const [farHunk] = /^@@.{0,100}?[-+,]\d{8}/m.exec(diff.replace(/^(@@.*?@@).*/gm, '$1')) ?? []
  if (farHunk) throw new UnusablePatch(`This diff is damaged: ${farHunk}`)
  try {
    return parsePatch(diff).filter(({ hunks }) => hunks.length > 0)
  } catch (error) {
    // Lines of spaces at the end may be context, so they are dropped only from a diff that cannot be read with them.
    const unpadded = diff.slice(0, diff.indexOf('\n', diff.trimEnd().length) + 1)
    if (unpadded && unpadded !== diff) return parse(unpadded)
    throw new UnusablePatch(
      `This diff is damaged: ${error instanceof Error ? error.message.slice(0, 200) : ''}`,
    )
  }
}

/** Reads a unified diff whose paths start at the shop's root, with or without git's `a/` and `b/`. */
export function readPatch(diff: string): FileChange[] {
  const patches = parse(diff)
  if (patches.length === 0)
    throw new UnusablePatch('This is no unified diff. Make one with git diff or diff -u')
  if (patches.length > mostPatchedFiles)
    throw new UnusablePatch(`A patch can change at most ${mostPatchedFiles} files`)
  const changes = patches.map((patch) => {
    const [before = '', after = ''] = [patch.oldFileName, patch.newFileName]
    const [creates, removes] = [before === NO_FILE, after === NO_FILE]
    const isPrefixed = (creates || before.startsWith('a/')) && (removes || after.startsWith('b/'))
    const path = (removes ? before : after).slice(isPrefixed ? 2 : 0).replace(/^\.\//, '')
    if (path.length > 1000 || path.split('/').some((name) => /^\.{0,2}$|[\p{Cc}"\\]/u.test(name)))
      throw new UnusablePatch(`“${path.slice(0, 200)}” is not a plain path below the shop’s root`)
    return { path, creates, removes, patch }
  })
  const twice = changes.find(({ path }, index) => changes.findIndex((other) => other.path === path) !== index)
  if (twice) throw new UnusablePatch(`${twice.path} is changed twice. Join the changes, or add two patches`)
  return changes
}

export function reversed({ path, creates, removes, patch }: FileChange): FileChange {
  return { path, creates: removes, removes: creates, patch: reversePatch(patch) }
}

/** A file's text after the change. Null is no file, and false a change that does not fit. Lines may have moved. */
export function changed(text: string | null, { creates, removes, patch }: FileChange): string | null | false {
  if (creates !== (text === null)) return false
  const result = applyPatch(text ?? '', patch, {
    compareLine: (_number, line: string | undefined, _operation, wanted) =>
      line?.replace(/\r$/, '') === wanted.replace(/\r$/, ''),
  })
  return removes && result !== false ? result === '' && null : result
}

/** Where the lines that the first hunk looks for stand, as near as can be to the place that it names. */
function placeOf(text: string, { patch }: FileChange): { start: number; end: number; distance: number } {
  const bare = (line: string): string => line.replace(/\r$/, '')
  const { lines: hunk = [], oldStart = 1 } = patch.hunks[0] ?? {}
  const wanted = hunk.filter((line) => !/^[+\\]/.test(line)).map((line) => bare(line.slice(1)))
  const lines = text.split('\n').map(bare)
  let place = { start: 0, end: 0, distance: Infinity }
  for (const start of lines.keys()) {
    const distance = Math.abs(start + 1 - oldStart)
    if (distance < place.distance && wanted.every((line, index) => lines[start + index] === line))
      place = { start, end: start + wanted.length, distance }
  }
  return place
}

export function stateOf(text: string | null, change: FileChange): 'applied' | 'missing' | 'conflict' {
  const [fits, fitsBack] = [change, reversed(change)].map((one) => changed(text, one) !== false)
  if (!fits || !fitsBack) return fits ? 'missing' : fitsBack ? 'applied' : 'conflict'
  // A file may have a like passage elsewhere, in its old or its new form. The nearer one is meant.
  const [ahead, back] = [placeOf(text ?? '', change), placeOf(text ?? '', reversed(change))]
  const isOnePassage = (ahead.start - back.start) * (ahead.end - back.end) <= 0
  if (!isOnePassage && ahead.distance !== back.distance)
    return back.distance < ahead.distance ? 'applied' : 'missing'
  // Lines that are added at a file's end could be added again and again. The longer match decides.
  const growth = change.patch.hunks.reduce((total, hunk) => total + hunk.newLines - hunk.oldLines, 0)
  return growth > 0 ? 'applied' : 'missing'
}
