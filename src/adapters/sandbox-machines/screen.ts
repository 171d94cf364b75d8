import { Duplex } from 'node:stream'

const [width, height, scale] = [640, 360, 8]
const word = [
  '### ### #  # ##  ##  ### # #',
  '#   # # ## # # # # # # # # #',
  '### ### # ## # # ##  # #  # ',
  '  # # # #  # # # # # # # # #',
  '### # # #  # ##  ##  ### # #',
]
const [left, top] = [26, 18]

/** 32 bits a pixel. Greys read the same in whatever order the viewer wants its colours. */
function picture(keys: number): Buffer {
  const pixels = Buffer.alloc(width * height * 4, 0x16)
  const lines = [...word, '', '', '#'.repeat((keys % 28) + 1)]
  for (let y = 0; y < lines.length * scale; y += 1) {
    for (const { index } of lines[Math.floor(y / scale)]?.matchAll(/#/g) ?? []) {
      const start = ((top * scale + y) * width + (left + index) * scale) * 4
      pixels.fill(0xd0, start, start + scale * 4)
    }
  }
  const header = Buffer.alloc(16)
  header.writeUInt16BE(1, 2)
  header.writeUInt16BE(width, 8)
  header.writeUInt16BE(height, 10)
  return Buffer.concat([header, pixels])
}

function serverInit(): Buffer {
  const format = [32, 24, 0, 1, 0, 255, 0, 255, 0, 255, 16, 8, 0, 0, 0, 0]
  const size = [width >> 8, width & 255, height >> 8, height & 255]
  return Buffer.concat([Buffer.from([...size, ...format, 0, 0, 0, 7]), Buffer.from('Sandbox')])
}

/** How long the viewer's next message is (RFC 6143, section 7.5), as far as can be told yet. */
function messageLength(bytes: Buffer): number {
  if (bytes[0] === 2) return bytes.length < 4 ? 4 : 4 + 4 * bytes.readUInt16BE(2)
  if (bytes[0] === 6) return bytes.length < 8 ? 8 : 8 + bytes.readUInt32BE(4)
  return { 0: 20, 3: 10, 4: 8, 5: 6 }[bytes[0] ?? 0] ?? 1
}

/** A VNC server whose screen says SANDBOX, over a bar that grows with each key. */
export function sandboxScreen(): Duplex {
  // The lengths of the viewer's version, its choice of security and its greeting, each with our answer.
  const handshake: [number, Buffer][] = [
    [12, Buffer.from([1, 1])],
    [1, Buffer.alloc(4)],
    [1, serverInit()],
  ]
  let unread = Buffer.alloc(0)
  let [keys, shownKeys, isWanted] = [0, -1, false]

  function take(message: Buffer): void {
    const answer = handshake.shift()?.[1]
    if (answer) return void screen.push(answer)
    if (message[0] === 4 && message[1] === 1) keys += 1
    if (message[0] === 3) isWanted = true
  }

  const screen = new Duplex({
    read() {},
    write(chunk: Buffer, _encoding, done) {
      unread = Buffer.concat([unread, chunk])
      for (let length; (length = handshake[0]?.[0] ?? messageLength(unread)) <= unread.length;) {
        take(unread.subarray(0, length))
        unread = unread.subarray(length)
      }
      if (isWanted && keys !== shownKeys && screen.readableLength === 0) {
        screen.push(picture(keys))
        ;[shownKeys, isWanted] = [keys, false]
      }
      done(unread.length > 1024 * 1024 ? new Error('The viewer sent too long a message.') : null)
    },
  })
  screen.push('RFB 003.008\n')
  return screen
}
