import { readDomain } from '#shared/domain-name.ts'
import { domainsPerOrder } from '../contract.ts'

/** The chosen names travel in the URL, as they are shown. */
export function readCart(names = ''): string[] {
  return [...new Set(names.split(','))].filter((name) => readDomain(name)).slice(0, domainsPerOrder)
}

export function orderPath(names: readonly string[], type: 'register' | 'transfer'): string {
  return `/domains/order?${new URLSearchParams({ names: names.join(), type }).toString()}`
}
