import { connect } from 'node:net'

export interface Request {
  path: string
  authorization: string
}

/**
 * Sends the requests in turn over kept-alive connections, and answers with each one's milliseconds. It is written on
 * bare sockets because a client that costs as much as the server would hide the difference between two servers.
 */
export async function load(
  port: number,
  requests: readonly Request[],
  seconds: number,
  connections: number,
): Promise<number[]> {
  const texts = requests.map(
    ({ path, authorization }) =>
      `GET ${path} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: ${authorization}\r\n\r\n`,
  )
  const end = performance.now() + seconds * 1000
  const times: number[] = []
  let turn = 0
  const run = (): Promise<void> =>
    new Promise((resolve, reject) => {
      let [start, awaited] = [0, 0]
      const socket = connect(port, '127.0.0.1', next).on('error', reject).on('close', resolve)
      function next(): void {
        start = performance.now()
        if (start > end) socket.destroy()
        else socket.write(texts[turn++ % texts.length] ?? '')
      }
      socket.on('data', (chunk: Buffer) => {
        if (awaited === 0) {
          const head = chunk.toString('latin1', 0, chunk.indexOf('\r\n\r\n') + 4)
          if (!head.startsWith('HTTP/1.1 200')) socket.destroy(new Error(chunk.toString()))
          awaited = head.length + Number(/content-length: (\d+)/.exec(head)?.[1])
        }
        if ((awaited -= chunk.length) > 0) return
        times.push(performance.now() - start)
        next()
      })
    })
  await Promise.all(Array.from({ length: connections }, run))
  return times
}
