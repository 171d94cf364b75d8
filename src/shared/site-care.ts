import * as z from 'zod'

// What the portal and its hosts agree on about updates, pictures and checks.

export const softwareKinds = ['core', 'plugin', 'theme'] as const
export type SoftwareKind = (typeof softwareKinds)[number]

/** A laptop and a phone, in pixels. */
export const pictureWidths = [1280, 390] as const
export const tallestPicture = 4000

/** A path and query that stay on the site, in printable ASCII. */
export const pagePathPattern = /^\/(?![/\\])[!-~]*$/

export const mostFindings = 2000
export const findingSchema = z.object({
  line: z.int(),
  severity: z.enum(['error', 'warning']),
  message: z.string(),
})

export const mostSitesPerProbe = 1000

/** A prerelease, such as `2.0-beta`, comes before its release. */
export function compareVersions(one: string, other: string): number {
  const split = (version: string): [number[], string] => {
    const [, numbers = '', rest = ''] = /^v?([\d.]*)(.*)$/s.exec(version) ?? []
    return [numbers.split('.').map(Number), rest]
  }
  const [[left, leftRest], [right, rightRest]] = [split(one), split(other)]
  for (let at = 0; at < Math.max(left.length, right.length); at++) {
    const difference = (left[at] ?? 0) - (right[at] ?? 0)
    if (difference !== 0) return difference
  }
  if (!leftRest || !rightRest) return rightRest.length - leftRest.length
  return leftRest.localeCompare(rightRest, 'en', { numeric: true })
}
