import { once } from 'node:events'
import { connect, createServer, type AddressInfo, type Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'

/** `deaf` lets requests through and loses their answers. `wrong` puts its own answer in their place. */
export type Fault = 'slow' | 'absent' | 'deaf' | 'wrong'

/** Stands between the portal and one of the run's own servers, on loopback. */
export async function faultyLink(port: number, wrongAnswers: string[]) {
  let fault: Fault | undefined
  let turn = 0
  const open = new Set<Socket>()
  const server = createServer((caller) => {
    if (fault === 'absent') return void caller.resetAndDestroy()
    const other = connect(port, '127.0.0.1')
    open.add(caller)
    let answers = Promise.resolve()
    const inOrder = (step: () => unknown) => (answers = answers.then(async () => void (await step())))
    caller.on('error', () => {}).on('close', () => (open.delete(caller), other.end()))
    other.on('error', () => {}).on('close', () => inOrder(() => caller.end()))
    caller.pipe(other)
    other.on('data', (chunk) =>
      inOrder(async () => {
        if (fault === 'slow') await sleep(2500)
        if (fault === 'deaf') caller.destroy()
        else if (fault === 'wrong') caller.end(wrongAnswers[turn++ % wrongAnswers.length])
        else caller.write(chunk)
      }),
    )
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  function set(next: Fault | undefined) {
    fault = next
    if (next === 'absent') for (const socket of open) socket.destroy()
  }
  return { port: (server.address() as AddressInfo).port, set, close: () => (set('absent'), server.close()) }
}

export const httpAnswer = (status: number, body: string) =>
  `HTTP/1.1 ${status} Fault\r\nconnection: close\r\ncontent-length: ${body.length}\r\n\r\n${body}`
