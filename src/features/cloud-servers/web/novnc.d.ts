// The package has no types. This is the part that we use of its docs/API.md.
declare module '@novnc/novnc' {
  export default class RFB extends EventTarget {
    constructor(target: HTMLElement, channel: WebSocket, options?: { credentials?: { password: string } })
    scaleViewport: boolean
    disconnect(): void
    sendCtrlAltDel(): void
  }
}
