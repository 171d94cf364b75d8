import { isUtf8 } from 'node:buffer'
import { decodeHTMLStrict } from 'entities'

/** The bytes 0x80 to 0x9f in MySQL's latin1, which is Windows-1252 with its five gaps filled. */
const from0x80 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ'

/** Undoes UTF-8 that went in through a latin1 connection. Real latin1 is next to never valid UTF-8. */
function mendEncoding(text: string): string {
  if (!/[Â-ô]/.test(text)) return text
  const codes = Array.from(text, (character) =>
    from0x80.includes(character) ? 0x80 + from0x80.indexOf(character) : character.charCodeAt(0),
  )
  if (codes.some((code) => code > 0xff)) return text
  const bytes = Buffer.from(codes)
  return isUtf8(bytes) ? mendEncoding(bytes.toString()) : text
}

/** WHMCS stores what people type with its HTML escaped. */
export function readText(stored: string): string {
  return decodeHTMLStrict(mendEncoding(stored)).replaceAll('\0', '').replaceAll('\r\n', '\n').trim()
}

/** A name that was saved again is often escaped twice. */
export function readLine(stored: string): string {
  return decodeHTMLStrict(readText(stored))
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
}

/** Null for MySQL's zero dates, and for days that no calendar has. */
export function readDate(stored: string): string | null {
  const day = stored.slice(0, 10)
  const time = Date.parse(day)
  const isReal = /^\d{4}-\d\d-\d\d$/.test(day) && time > 0 && new Date(time).toISOString().startsWith(day)
  return isReal && day < '2200' ? day : null
}

/** WHMCS keeps local times without their zone. They are taken as UTC. */
export function readTime(stored: string): Date | null {
  const day = readDate(stored)
  const time = /^([01]\d|2[0-3])(:[0-5]\d){2}/.exec(stored.slice(11))?.[0] ?? '00:00:00'
  return day ? new Date(`${day}T${time}Z`) : null
}

/** Never cuts a character in half. */
export function shorten(text: string, most: number): string {
  return text.length > most ? Array.from(text).slice(0, most).join('') : text
}
