import type { PageCapture } from '#platform/ports/web-host-care.ts'
import { t } from './messages.ts'

export interface Visit extends PageCapture {
  path: string
}

export interface Verdict {
  /** `failed` can never go live. `held` can, once somebody approves it. */
  status: 'passed' | 'held' | 'failed'
  reason: string | null
  errors: string[]
}

/** Why the first page that does not work does not. */
export function faultOf(visits: Visit[]): string | undefined {
  const broken = visits.find(({ status }) => status !== 200)
  if (!broken) return undefined
  const { path, status } = broken
  return t(status === 0 ? 'silent' : status === 302 ? 'elsewhere' : 'answers', { path, status })
}

/** An update moves lines, and an old warning on a new line is not new. */
const gist = (text: string): string => text.replace(/( on line |:)\d+$/, '')

export function judgePages(
  before: Visit[],
  after: Visit[],
  changed: { path: string; width: number; score: number }[],
): Verdict {
  const known = new Set(before.flatMap((visit) => visit.errors.map(({ text }) => gist(text))))
  const fresh = after.flatMap(({ path, errors }) =>
    errors.filter(({ text }) => !known.has(gist(text))).map((error) => ({ ...error, path })),
  )
  const errors = [...new Set(fresh.map(({ text }) => text))].slice(0, 20)
  const fatal = fresh.find(({ isFatal }) => isFatal)
  const failure = fatal ? t('fatal', { path: fatal.path }) : faultOf(after)
  if (failure) return { status: 'failed', reason: failure, errors }
  const [worst] = changed.toSorted((one, other) => other.score - one.score)
  if (worst) {
    const reason = t('changed', {
      path: worst.path,
      width: worst.width,
      score: String(Number(worst.score.toPrecision(2))),
    })
    return { status: 'held', reason, errors }
  }
  if (fresh[0]) return { status: 'held', reason: t('warning', { path: fresh[0].path }), errors }
  return { status: 'passed', reason: null, errors }
}
