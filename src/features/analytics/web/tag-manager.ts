import { pushEvent } from '#ui/data-layer.ts'

let isLoaded = false

/** Stripe adds a payment's secret to the address that the bank returns to, and tags send the address on. */
function dropPaymentSecret(): void {
  const url = new URL(location.href)
  const secrets = [...url.searchParams.keys()].filter((name) => name.endsWith('client_secret'))
  for (const name of secrets) url.searchParams.delete(name)
  if (secrets.length > 0) history.replaceState(history.state, '', url)
}

/** The container passes the nonce on to the scripts that it adds. */
export function loadTagManager(id: string, nonce?: string): void {
  if (!id) throw new Error('A tag manager id must be provided')
  if (isLoaded) return
  isLoaded = true
  dropPaymentSecret()
  pushEvent('gtm.js', { 'gtm.start': Date.now() })
  const script = document.createElement('script')
  script.src = `https://www.googletagmanager.com/gtm.js?id=${encodeURIComponent(id)}`
  if (nonce) script.nonce = nonce
  document.head.append(script)
}
