import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFile, writeFile } from 'node:fs/promises'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { sandboxScreen } from '#adapters/sandbox-machines/screen.ts'
import { createQueues } from '#agent/system/queues.ts'

const prompt = 'virsh # '

/** A node for libvirt's test driver, with one image in its pool. Answers with its URI. */
export async function writeTestNode(folder: string) {
  const volume = `<volume type="file"><name>debian-12.qcow2</name><capacity>1048576</capacity></volume>`
  const pool = `<pool type="dir"><name>guests</name><target><path>/guests</path></target>${volume}</pool>`
  await writeFile(join(folder, 'node.xml'), `<node>${pool}</node>`)
  return `test://${folder}/node.xml`
}

/**
 * One long-lived virsh on the test driver, which forgets everything when virsh exits. Three things that the
 * driver lacks are filled in: growing a volume, changing a live link, and a socket for VNC. virsh itself has
 * parsed the first two and found their objects by then.
 */
export async function startTestVirsh(folder: string) {
  // The shell merges the two outputs, which keeps them in order. History goes to the folder.
  const child = spawn('sh', ['-c', 'exec virsh --quiet --connect "$0" 2>&1', await writeTestNode(folder)], {
    env: { PATH: process.env.PATH, HOME: folder, TERM: 'dumb', COLUMNS: '5000' },
  })
  let printed = ''
  child.stdout.setEncoding('utf8').on('data', (text) => (printed += text))
  async function untilPrompt() {
    while (!printed.endsWith(prompt)) await once(child.stdout, 'data')
    const answer = printed.slice(printed.indexOf('\n') + 1, -prompt.length)
    printed = ''
    return answer
  }
  await untilPrompt()
  const queues = createQueues()
  const type = (...command: string[]) =>
    queues.run('virsh', () => {
      child.stdin.write(`${command.map((word) => `'${word}'`).join(' ')}\n`)
      return untilPrompt()
    })

  const vncSocket = join(folder, 'vnc.sock')
  const vnc = createServer((socket) =>
    socket
      .on('error', () => {})
      .pipe(sandboxScreen())
      .pipe(socket),
  ).listen(vncSocket)
  const liveLinks = new Map<string, string>()

  async function virsh(...command: string[]) {
    const [name, subject] = command
    if (name === 'define' || name === 'vol-create-from')
      execFileSync('virt-xml-validate', [command[name === 'define' ? 1 : 2]], { stdio: 'pipe' })
    if (name === 'define') {
      const xml = await readFile(subject, 'utf8')
      await writeFile(subject, xml.replace('<listen type="socket"', `$& socket="${vncSocket}"`))
    }
    const answer = await type(...command)
    const isLacking = answer.includes('not supported by the connection driver')
    if (isLacking && name === 'vol-resize') {
      await type('vol-delete', subject, '--pool', 'guests')
      return type('vol-create-as', 'guests', subject, command.at(-1), '--allocation', '0')
    }
    if (isLacking && name === 'domif-setlink') return (liveLinks.set(subject, command[3]), '')
    if (/^error:/m.test(answer)) throw new Error(answer)
    return answer
  }

  return {
    virsh,
    liveLinks,
    async close() {
      vnc.close()
      child.stdin.end()
      await once(child, 'exit')
    },
  }
}
