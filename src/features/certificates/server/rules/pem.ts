export interface PemBlock {
  /** Such as `CERTIFICATE`. Empty for base64 that came without its first and last lines. */
  label: string
  /** The lines of a key that OpenSSL encrypted the old way. */
  headers: string
  der: Buffer
}

const block = /-{2,5} ?BEGIN ([A-Z0-9 #]{1,40}?) ?-{2,5}([^]*?)(?:-{2,5} ?END \1 ?-{2,5}|$)/g
const encryptionHeaders = /Proc-Type: 4,ENCRYPTED\s+DEK-Info: ([A-Z0-9-]+,[0-9A-F]+)/i

/** The blocks of a text that may have been through Windows, a word processor, a mail reply or JSON. */
export function readPem(pasted: string): PemBlock[] {
  const text = pasted
    .replace(/(?:\\r)?\\n/g, '\n')
    .replace(/[\u2010-\u2015]/g, '--')
    .replace(/\p{Cf}/gu, '')
    .replaceAll('\u00a0', ' ')
  const decode = (body: string): Buffer => Buffer.from(body.replace(/[^A-Za-z0-9+/]/g, ''), 'base64')
  const blocks = [...text.matchAll(block)].map(([, label = '', body = '']) => {
    const cipher = encryptionHeaders.exec(body)?.[1]
    const headers = cipher ? `Proc-Type: 4,ENCRYPTED\nDEK-Info: ${cipher}\n\n` : ''
    return { label, headers, der: decode(body.replace(encryptionHeaders, '')) }
  })
  const isBare = blocks.length === 0 && /^[A-Za-z0-9+/=\s]{40,}$/.test(text) && text.trim().startsWith('M')
  return isBare ? [{ label: '', headers: '', der: decode(text) }] : blocks
}

export function writePem(label: string, der: Buffer, headers = ''): string {
  const lines = der.toString('base64').replace(/.{1,64}/g, '$&\n')
  return `-----BEGIN ${label}-----\n${headers}${lines}-----END ${label}-----\n`
}
