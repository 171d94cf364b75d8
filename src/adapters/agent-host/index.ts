import {
  bindOperations,
  failureSchema,
  operationPath,
  readCall,
  REFUSED,
  successSchema,
  type Binder,
} from '#agent/protocol.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { AgentAddress, WebHost } from '#platform/ports/web-host.ts'
import { postPinned } from './pinned-request.ts'

/** A host that runs the agent. Each call makes its own connection, so there is nothing to close. */
export function connectAgentHost(address: AgentAddress): WebHost {
  return bindOperations(callAgent(address))
}

export function callAgent<Driver>(address: AgentAddress): Binder<Driver> {
  return (operation) =>
    async (...given) => {
      const { args, signal } = readCall(operation.args, given)
      signal?.throwIfAborted()
      const stop = new AbortController()
      const abort = (): void => stop.abort(signal?.reason)
      signal?.addEventListener('abort', abort)
      const deadline = setTimeout(() => {
        stop.abort(new Error(`The host did not answer within ${operation.deadlineSeconds} seconds.`))
      }, operation.deadlineSeconds * 1000)

      try {
        const reply = await postPinned(address, operationPath(operation.name), args, stop.signal)
        if (!('text' in reply)) return operation.reply.parse(reply)
        const { status, text } = reply
        if (status !== 200) throw failure(status, text)
        return operation.reply.parse(successSchema.parse(JSON.parse(text)).data)
      } catch (error) {
        stop.signal.throwIfAborted()
        throw error
      } finally {
        clearTimeout(deadline)
        signal?.removeEventListener('abort', abort)
      }
    }
}

function failure(status: number, text: string): Error {
  const { code, message } = failureSchema.parse(JSON.parse(text)).error
  const isFinal = [401, 404, 413, REFUSED].includes(status)
  return isFinal ? new Refusal(code, message) : new Error(message)
}
