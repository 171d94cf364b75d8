import { once } from 'node:events'
import { chmod, chown, rm } from 'node:fs/promises'
import { createServer, type Server, type Socket } from 'node:net'
import { PassThrough, Readable } from 'node:stream'
import addressparser from 'nodemailer/lib/addressparser'
import { runCommand, type Account } from '../system/run-command.ts'
import type { MailContext } from './layout.ts'
import type { MessageFilter } from './milter.ts'

/** Stands in for `sendmail`. Whose mail it is follows from the socket, which only one user may open. */
export const SENDMAIL_SCRIPT = `<?php
$agent = @stream_socket_client( 'unix://' . $argv[1] ) or exit( 75 );
fwrite( $agent, implode( "\\0", array_slice( $argv, 2 ) ) . "\\n" );
@stream_copy_to_stream( STDIN, $agent );
stream_socket_shutdown( $agent, STREAM_SHUT_WR );
$answer = (string) fgets( $agent );
if ( '250' === substr( $answer, 0, 3 ) ) exit( 0 );
fwrite( STDERR, $answer );
exit( '5' === substr( $answer, 0, 1 ) ? 69 : 75 );
`

const LONGEST_HEAD = 256 * 1024

export interface Door {
  filter: MessageFilter
  /** For a message that names none. */
  author: string
}

/** The envelope that sendmail's arguments and the header ask for, and the header as it is to be sent. */
export function readSubmission(
  text: string,
  author: string,
): { sender: string; recipients: string[]; header: string[] } {
  const [line = '', ...lines] = text.split(/\r?\n(?![ \t])/)
  const args = line.split('\0').filter(Boolean)
  const named = (fields: RegExp): string[] =>
    lines
      .filter((one) => fields.test(one))
      .flatMap((one) =>
        addressparser(one.replace(fields, ''), { flatten: true }).map(({ address }) => address),
      )
  const flag = args.findIndex((arg) => arg.startsWith('-f'))
  const asked = flag < 0 ? undefined : args[flag]?.slice(2) || args[flag + 1]
  const listed = args.filter((arg, index) => !arg.startsWith('-') && !/^-[fF]$/.test(args[index - 1] ?? ''))
  const [from] = named(/^from\s*:/i)
  return {
    sender: (asked ?? from ?? author).replace(/^<|>$/g, ''),
    recipients: [...listed, ...(args.includes('-t') ? named(/^(to|cc|bcc)\s*:/i) : [])].filter(Boolean),
    header: [
      ...lines.filter((one) => !/^bcc\s*:/i.test(one)),
      ...(from === undefined ? [`From: ${author}`] : []),
    ],
  }
}

async function submit(
  { at }: MailContext,
  { filter, author }: Door,
  source: AsyncIterator<Buffer>,
): Promise<string> {
  let start = ''
  let blank: RegExpExecArray | null = null
  while (!blank) {
    const chunk = await source.next()
    if (chunk.done || start.length > LONGEST_HEAD) return '552 5.3.4 The header has no end'
    start += chunk.value.toString('latin1')
    blank = /\r?\n\r?\n/.exec(start)
  }
  const { sender, recipients, header } = readSubmission(start.slice(0, blank.index), author)
  // Postfix would end the header at such a line, and the From line that was checked could fall into the body.
  if (header.some((line) => !/^[!-9;-~]+[ \t]*:/.test(line) || /\r(?!\n)/.test(line)))
    return '550 5.6.0 The header is malformed'
  let refusal = filter.sender(sender)
  for (const recipient of recipients) refusal ??= await filter.recipient(recipient)
  for (const line of header)
    filter.header(line.slice(0, line.indexOf(':')), line.slice(line.indexOf(':') + 1))
  const wanted = refusal ?? filter.end()
  if (typeof wanted === 'string') return wanted
  if (wanted.length === 0) return '550 5.1.1 The message has no recipient'

  const opening = Buffer.from(
    `${header.join('\n')}\n\n${start.slice(blank.index + blank[0].length)}`,
    'latin1',
  )
  async function* message(): AsyncGenerator<Buffer> {
    yield opening
    for (let chunk = await source.next(); !chunk.done; chunk = await source.next()) yield chunk.value
  }
  const command = ['sendmail', '-C', at('postfix'), '-i', '-f', sender || '<>', '--', ...wanted]
  await runCommand(command, { input: Readable.from(message()) })
  return '250 2.0.0 Queued'
}

export async function openSendmailSocket(
  mail: MailContext,
  { path, owner }: { path: string; owner: Account },
  door: () => Door,
  onError: (error: unknown) => void,
): Promise<Server> {
  async function take(socket: Socket): Promise<void> {
    const source = socket.pipe(new PassThrough())
    socket.setTimeout(60_000, () => socket.destroy())
    socket.on('error', () => {}).on('close', () => source.destroy())
    const answer = await submit(mail, door(), source[Symbol.asyncIterator]()).catch((error: unknown) => {
      onError(error)
      return '451 4.3.0 The message could not be queued'
    })
    socket.unpipe().resume().end(`${answer}\n`)
  }
  const server = createServer({ allowHalfOpen: true }, (socket) => void take(socket.unref()).catch(onError))
  server.maxConnections = 100
  await rm(path, { force: true })
  await once(server.listen(path), 'listening')
  await chmod(path, 0o600)
  await chown(path, owner.uid, owner.gid)
  return server
}
