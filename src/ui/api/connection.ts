import type { Endpoint } from '#shared/api/endpoint.ts'
import { stored } from '../storage.ts'
import { createStore } from '../store.ts'

/** The bearer token. It is read for each call, so a token that another tab refreshed is used here too. */
export const token = stored('token')

/** The server's message while it answers 503, and null after any other answer. */
export const maintenance = createStore<string | null>(null)

/** Counts the times that the server refused the token. */
export const expiries = createStore(0)

/** Set while a sensitive call waits for the password or a passkey. The dialog answers through it. */
export const confirmation = createStore<((confirmed: boolean) => void) | null>(null)

export interface Call {
  endpoint: Endpoint
  input: { params?: unknown; query?: unknown; body?: unknown } | undefined
}

/** While it is set, a request that would change data is told to it instead of being sent, and never ends. */
export const rehearsal = createStore<((call: Call | undefined) => void) | null>(null)
