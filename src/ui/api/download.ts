import { send } from './send.ts'

function nameIn(disposition: string): string | undefined {
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1]
  return encoded ? decodeURIComponent(encoded) : /filename="?([^";]+)/i.exec(disposition)?.[1]
}

/** Fetches a file of the API with the token, which a plain link cannot send. It is held in memory. */
export function fetchFile(url: string, fallbackName: string): Promise<File> {
  return send({ method: 'GET', url, headers: { accept: '*/*' }, timeoutSeconds: null }, async (reply) => {
    const name = nameIn(reply.headers.get('content-disposition') ?? '') ?? fallbackName
    const content = await reply.blob()
    return new File([content], name, { type: content.type })
  })
}

/** Saves a file of the API under the name that the server gives, or else `fallbackName`. */
export async function download(url: string, fallbackName: string): Promise<void> {
  saveFile(await fetchFile(url, fallbackName))
}

export function saveFile(file: File): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(file),
    download: file.name,
  })
  link.click()
  // Safari reads the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}

/** For a picture: an image's own request would carry no token. */
export async function fetchDataUrl(url: string): Promise<string> {
  const file = await fetchFile(url, 'picture')
  const bytes = new Uint8Array(await file.arrayBuffer())
  return `data:${file.type};base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))}`
}
