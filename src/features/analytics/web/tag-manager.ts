import { pushEvent } from '#ui/data-layer.ts'

let isLoaded = false

/** The container passes the nonce on to the scripts that it adds. */
export function loadTagManager(id: string, nonce?: string): void {
  if (!id) throw new Error('A tag manager id must be provided')
  if (isLoaded) return
  isLoaded = true
  pushEvent('gtm.js', { 'gtm.start': Date.now() })
  const script = document.createElement('script')
  script.src = `https://www.googletagmanager.com/gtm.js?id=${encodeURIComponent(id)}`
  if (nonce) script.nonce = nonce
  document.head.append(script)
}
