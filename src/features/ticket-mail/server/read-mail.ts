import { createHash } from 'node:crypto'
import type { ParsedMail } from 'mailparser'
import { foldQuote } from './fold-quote.ts'

export interface IncomingMail {
  /** The same when the same mail comes again. */
  key: string
  from: string
  /** What looks like a reply token, in its recipients and in what it answers. */
  tokens: { token: string; ticketId: number }[]
  isAutomatic: boolean
  body: string
  quoted: string
  files: { name: string; content: Buffer }[]
}

const tokenPattern = /\bt(\d{1,9})-[0-9a-f]{24}\b/gi
const longestText = 100_000
const longestHtml = 2 * 1024 * 1024

function header({ headerLines }: ParsedMail, name: string): string | undefined {
  return headerLines
    .find(({ key }) => key === name)
    ?.line.slice(name.length + 1)
    .trim()
}

/** RFC 3834, and the marks that older autoresponders, lists and bounces use instead. */
function isAutomatic(mail: ParsedMail, from: string): boolean {
  return (
    !/^no\b/i.test(header(mail, 'auto-submitted') ?? 'no') ||
    /^(bulk|junk|auto_reply)/i.test(header(mail, 'precedence') ?? '') ||
    ['x-autoreply', 'x-autorespond'].some((name) => header(mail, name) !== undefined) ||
    header(mail, 'return-path') === '<>' ||
    /^multipart\/report/i.test(header(mail, 'content-type') ?? '') ||
    /^(mailer-daemon|postmaster)@/.test(from)
  )
}

/** The parser converts HTML only where it is the whole mail, and not where it stands beside images or files. */
async function textOfHtml(html: string): Promise<string> {
  const { convert } = await import('html-to-text')
  const selectors = [{ selector: 'img', format: 'skip' }]
  return convert(html, { wordwrap: false, selectors, limits: { maxInputLength: longestHtml, maxDepth: 200 } })
}

const storable = (text: string): string => text.replace(/[\0\p{Cs}]/gu, '')

/** Mail with only HTML becomes text here, so no HTML is ever stored or shown. */
export async function readMail(raw: Buffer): Promise<IncomingMail> {
  // Loaded on demand, for a quick start.
  const { simpleParser } = await import('mailparser')
  const mail = await simpleParser(raw, {
    skipImageLinks: true,
    skipTextToHtml: true,
    maxHtmlLengthToParse: longestHtml,
  })
  const from = mail.from?.value[0]?.address?.toLowerCase() ?? ''
  const places = mail.headerLines.filter(({ key }) =>
    ['to', 'cc', 'delivered-to', 'references', 'in-reply-to'].includes(key),
  )
  const matches = [
    ...places
      .map(({ line }) => line.toLowerCase())
      .join(' ')
      .matchAll(tokenPattern),
  ]
  const written = mail.text?.trim() ? mail.text : await textOfHtml(mail.html || '')
  // Quoted headers hold the sender's token, with which any reader of the ticket could write in their name.
  const text = storable(written).replace(tokenPattern, '…')
  const files = mail.attachments
    .filter(({ size }) => size > 0)
    .map(({ filename, content, contentType }, index) => ({
      name:
        storable(filename?.split(/[/\\]/).at(-1) ?? '')
          .replace(/\p{Cc}/gu, ' ')
          .slice(-200)
          .trim() || `attachment-${index + 1}.${/\/(\w+)/.exec(contentType)?.[1] ?? 'bin'}`,
      content,
    }))
  // Nothing that a customer wrote is lost: what is too long to show is kept as a file.
  if (text.length > longestText) files.push({ name: 'whole-message.txt', content: Buffer.from(text) })
  return {
    key: createHash('sha256')
      .update(mail.messageId ?? raw)
      .digest('hex'),
    from,
    tokens: matches.slice(0, 100).map(([token, id]) => ({ token, ticketId: Number(id) })),
    isAutomatic: isAutomatic(mail, from),
    ...foldQuote(storable(text.slice(0, longestText))),
    files,
  }
}
