import type RFB from '@novnc/novnc'
import * as z from 'zod'
import { call } from '#ui/api/call.ts'
import { consolePath, openConsole } from '../contract.ts'
import { t } from './messages.ts'

const greetingSchema = z.object({ password: z.string().nullable() })

/** Draws a server's screen in `target`, until `signal` aborts or the viewer says `disconnect`. */
export async function attachScreen(id: number, target: HTMLElement, signal: AbortSignal): Promise<RFB> {
  // Loaded first, so that the ticket is fresh when it is used.
  const { default: Viewer } = await import('@novnc/novnc')
  const { ticket } = await call(openConsole, { params: { id } })
  signal.throwIfAborted()
  const socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}${consolePath}?ticket=${ticket}`)
  socket.binaryType = 'arraybuffer'
  signal.addEventListener('abort', () => socket.close())
  return new Promise((resolve, reject) => {
    socket.onclose = () => reject(new Error(t('screen.lost')))
    // The viewer takes the socket over in this very event, before the server's first bytes can arrive.
    socket.onmessage = ({ data }) => {
      const { password } = greetingSchema.parse(JSON.parse(String(data)))
      const viewer = new Viewer(target, socket, password === null ? {} : { credentials: { password } })
      viewer.scaleViewport = true
      resolve(viewer)
    }
  })
}
