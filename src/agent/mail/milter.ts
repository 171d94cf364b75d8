import { createServer, type Server } from 'node:net'

/** Each method answers with an SMTP refusal such as "550 5.1.1 No such address", or with nothing to go on. */
export interface MessageFilter {
  sender(address: string): string | undefined
  recipient(address: string): Promise<string | undefined>
  header(name: string, value: string): void
  /** The recipients to have instead of the given ones. With none, the message is dropped. */
  end(): string | string[]
}

// Version 6 of the protocol, as Sendmail's mfdef.h and Postfix's milter8.c define it.
const VERSION = 6
const MAY_CHANGE_RECIPIENTS = 0x04 | 0x08
/** No HELO, body, end of headers, unknown commands or DATA. */
const STEPS_SKIPPED = 0x02 | 0x10 | 0x40 | 0x100 | 0x200

function packet(command: string, data: Buffer | string = Buffer.alloc(0)): Buffer {
  const body = Buffer.concat([
    Buffer.from(command),
    typeof data === 'string' ? Buffer.from(`${data}\0`) : data,
  ])
  return Buffer.concat([integers(body.length), body])
}

function integers(...values: number[]): Buffer {
  const buffer = Buffer.alloc(values.length * 4)
  for (const [index, value] of values.entries()) buffer.writeUInt32BE(value, index * 4)
  return buffer
}

async function* packetsOf(source: AsyncIterable<Buffer>): AsyncGenerator<[string, string[]]> {
  let held = Buffer.alloc(0)
  for await (const chunk of source) {
    held = Buffer.concat([held, chunk])
    while (held.length >= 4 && held.length >= 4 + held.readUInt32BE()) {
      const end = 4 + held.readUInt32BE()
      const command = held.toString('latin1', 4, 5)
      // Macros start with the letter of the command that they belong to.
      yield [command, held.toString('utf8', command === 'D' ? 6 : 5, end).split('\0')]
      held = held.subarray(end)
    }
  }
}

type OpenFilter = (macros: Map<string, string>) => MessageFilter

function conversation(open: OpenFilter): (command: string, words: string[]) => Promise<Buffer[]> {
  const macros = new Map<string, string>()
  const verdict = (refusal?: string): Buffer[] => [refusal ? packet('y', refusal) : packet('c')]
  const bare = (address: string): string => address.replace(/^<|>$/g, '')
  let filter: MessageFilter | undefined
  let given: string[] = []

  return async (command, words) => {
    const [first = '', second = ''] = words
    switch (command) {
      case 'O':
        return [packet('O', integers(VERSION, MAY_CHANGE_RECIPIENTS, STEPS_SKIPPED))]
      case 'D':
        for (let index = 0; index + 1 < words.length; index += 2)
          macros.set(words[index] ?? '', words[index + 1] ?? '')
        return []
      case 'A':
      case 'Q':
      case 'K':
        return []
      case 'M':
        filter = open(macros)
        given = []
        return verdict(filter.sender(bare(first)))
      case 'R': {
        const refusal = await filter?.recipient(bare(first))
        if (!refusal) given.push(first)
        return verdict(refusal)
      }
      case 'L':
        filter?.header(first, second)
        return verdict()
      case 'E': {
        const wanted = filter?.end() ?? []
        if (typeof wanted === 'string') return verdict(wanted)
        if (wanted.length === 0) return [packet('d')]
        const dropped = given.filter((address) => !wanted.includes(bare(address)))
        const added = wanted.filter((address) => !given.map(bare).includes(address))
        return [
          ...dropped.map((address) => packet('-', address)),
          ...added.map((address) => packet('+', `<${address}>`)),
          ...verdict(),
        ]
      }
      default:
        return verdict()
    }
  }
}

/** A connection that fails makes Postfix ask the sender to try again later. */
export function createMilter(open: OpenFilter, onError: (error: unknown) => void): Server {
  return createServer((socket) => {
    const answer = conversation(open)
    async function talk(): Promise<void> {
      for await (const [command, words] of packetsOf(socket)) {
        const replies = await answer(command, words)
        if (replies.length > 0) socket.write(Buffer.concat(replies))
      }
    }
    socket.unref().on('error', () => {})
    talk().catch(onError)
  })
}
