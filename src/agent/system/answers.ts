import { connect } from 'node:net'

/** Whether something takes connections on a socket's path, or on a port of loopback. */
export function isListening(place: string | number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(typeof place === 'string' ? { path: place } : { host: '127.0.0.1', port: place })
    socket.on('error', () => resolve(false))
    socket.on('connect', () => {
      socket.destroy()
      resolve(true)
    })
  })
}
