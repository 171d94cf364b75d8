import type { IncomingMessage } from 'node:http'

/** Node.js has one limit for all of a server's requests, so that is the uploads', and the shorter one is kept here. */
export const uploadHours = 12
const arrivalSeconds = 120

const timers = new WeakMap<IncomingMessage, NodeJS.Timeout>()

/** Hangs up on a request that has not arrived whole in time. */
export function limitArrival(request: IncomingMessage): void {
  const timer = setTimeout(() => request.complete || request.socket.destroy(), arrivalSeconds * 1000).unref()
  timers.set(request, timer)
  request.once('close', () => clearTimeout(timer))
}

/** For an upload whose sender has been let in. */
export function allowSlowArrival(request: IncomingMessage): void {
  clearTimeout(timers.get(request))
}
