import { ImapFlow } from 'imapflow'
import { createTransport, type SendMailOptions } from 'nodemailer'

export interface Login {
  user: string
  pass: string
}

const tls = { rejectUnauthorized: false }

/** The server's last word: "250 …" or its refusal. */
export async function sendMail(port: number, message: SendMailOptions, auth?: Login) {
  const transport = createTransport({ host: '127.0.0.1', port, name: 'sender.example', tls, auth })
  return transport.sendMail({ text: 'Hello', ...message }).then(
    ({ response }) => response,
    (error) => String(error.response ?? error),
  )
}

export async function openInbox(port: number, auth: Login) {
  const client = new ImapFlow({ host: '127.0.0.1', port, secure: true, tls, auth, logger: false })
  client.on('error', () => {})
  await client.connect()
  return client
}

/** Each message's source, oldest first. */
export async function readInbox(port: number, auth: Login) {
  const client = await openInbox(port, auth)
  const { exists } = await client.mailboxOpen('INBOX')
  const messages = exists ? await client.fetchAll('1:*', { source: true }) : []
  await client.logout()
  return messages.map(({ source }) => source!.toString())
}
