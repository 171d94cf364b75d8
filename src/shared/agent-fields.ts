import * as z from 'zod'
import { line } from './fields.ts'

/** How staff name an agent or another host whose certificate is pinned. */
export const agentFields = {
  url: z.url({ protocol: /^https$/, error: 'Enter an address like https://host.example:7444' }).max(300),
  fingerprint: z
    .string({ error: 'Enter the SHA-256 fingerprint of the host’s certificate' })
    .transform((typed) =>
      typed
        .replace(/^.*=|[\s:]/g, '')
        .toUpperCase()
        .replace(/..(?!$)/g, '$&:'),
    )
    .pipe(
      z.string().regex(/^([\dA-F]{2}:){31}[\dA-F]{2}$/, 'Enter a SHA-256 fingerprint: 64 hexadecimal digits'),
    ),
  token: line(300).regex(/^[!-~]*$/, 'A token has no spaces or accents'),
}
