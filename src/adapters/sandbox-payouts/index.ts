import type { Payouts } from '#platform/ports/payouts.ts'

/** Pays at once, except to `returned@…`, whose money comes back, and `unclaimed@…`, who never takes it. */
export const sandboxPayouts: Payouts = {
  send({ key, email }) {
    const fate = /^(returned|unclaimed)@/.exec(email)?.[1] ?? 'paid'
    return Promise.resolve(`sandbox-${fate}-${key}`)
  },
  find(reference) {
    if (reference.startsWith('sandbox-returned'))
      return Promise.resolve({ status: 'failed', message: 'The sandbox returned the money.' })
    return Promise.resolve({ status: reference.startsWith('sandbox-unclaimed') ? 'pending' : 'succeeded' })
  },
}
