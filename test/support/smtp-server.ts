import { simpleParser, type ParsedMail } from 'mailparser'
import { SMTPServer } from 'smtp-server'
import { freePort } from './free-port.ts'

const password = 'p@ss/word'
const refusals = { gone: 550, busy: 451 }

/** Takes mail on loopback from a client that signs in. It refuses `gone@…` for good and `busy@…` for now. */
export async function startSmtpServer() {
  const received: (ParsedMail & { recipients: string[] })[] = []
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    disabledCommands: ['STARTTLS'],
    onAuth: (auth, _, done) =>
      auth.password === password ? done(null, { user: auth.username }) : done(new Error('No')),
    onRcptTo({ address }, _, done) {
      const responseCode = refusals[address.split('@')[0]]
      done(responseCode && Object.assign(new Error('Refused'), { responseCode }))
    },
    async onData(stream, session, done) {
      const recipients = session.envelope.rcptTo.map(({ address }) => address)
      // A sender that is killed leaves half a mail, which is no mail.
      const mail = await simpleParser(stream).catch(() => undefined)
      if (mail) received.push(Object.assign(mail, { recipients }))
      done(mail ? undefined : new Error('Cut short'))
    },
  }).on('error', () => {})
  const port = await freePort()
  await new Promise((resolve) => server.listen(port, '127.0.0.1', resolve))
  return {
    url: `smtp://portal:${encodeURIComponent(password)}@127.0.0.1:${port}`,
    received,
    close: () => new Promise((resolve) => server.close(resolve)),
  }
}
