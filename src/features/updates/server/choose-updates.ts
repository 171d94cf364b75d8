import type { Software } from '#platform/ports/web-host-care.ts'
import type { UpdateSettings } from '../contract.ts'

export type Offer = Software['offers'][number]
export interface Choice extends Software {
  offer: Offer
}

export function keyOf({ kind, slug }: Pick<Software, 'kind' | 'slug'>): string {
  return `${kind}/${slug}`
}

const branchOf = (version: string): string => version.split(/[.-]/, 2).join('.')

/** The newest that the site can take, or else the newest. A core kept to minor releases stays on its branch. */
export function offerFor(software: Software, { core }: Pick<UpdateSettings, 'core'>): Offer | undefined {
  const staysOnBranch = software.kind === 'core' && core === 'minor'
  const offers = software.offers.filter(
    ({ version }) => !staysOnBranch || branchOf(version) === branchOf(software.version),
  )
  return offers.find(({ obstacle }) => obstacle === null) ?? offers[0]
}

/** The core comes last, because plugins and themes are usually made ready for it beforehand. */
export function chooseUpdates(all: Software[], settings: UpdateSettings, keys?: string[]): Choice[] {
  return all
    .filter((each) => (keys ? keys.includes(keyOf(each)) : !settings.exclusions.includes(keyOf(each))))
    .flatMap((each) => {
      const offer = offerFor(each, settings)
      return offer?.obstacle === null ? { ...each, offer } : []
    })
    .sort((one, other) => Number(one.kind === 'core') - Number(other.kind === 'core'))
}
