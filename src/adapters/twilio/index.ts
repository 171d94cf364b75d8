import * as z from 'zod'
import { Refusal } from '#platform/ports/refusal.ts'
import type { SmsSender } from '#platform/ports/sms.ts'

export interface TwilioOptions {
  accountSid: string
  authToken: string
  /** A number, a sender name, or a messaging service's SID. */
  from: string
  apiUrl?: string
}

const errorSchema = z.object({ code: z.int() })

export function connectTwilio(options: TwilioOptions): SmsSender {
  const { accountSid, authToken, from, apiUrl = 'https://api.twilio.com' } = options
  const sender = /^MG[0-9a-f]{32}$/i.test(from) ? 'MessagingServiceSid' : 'From'
  return {
    async send(_, to, text) {
      const reply = await fetch(`${apiUrl}/2010-04-01/Accounts/${accountSid}/Messages.json`, {
        method: 'POST',
        headers: { authorization: `Basic ${Buffer.from(`${accountSid}:${authToken}`).toString('base64')}` },
        body: new URLSearchParams({ To: to, [sender]: from, Body: text }),
        redirect: 'error',
        signal: AbortSignal.timeout(15_000),
      })
      // Only the code is passed on: Twilio's own message quotes the number.
      const code = errorSchema.safeParse(await reply.json().catch(() => null)).data?.code ?? 'none'
      if (reply.status === 400)
        throw new Refusal('sms_refused', `Twilio refused the message (error ${code}).`)
      if (!reply.ok) throw new Error(`Twilio answered ${reply.status} (error ${code})`)
    },
  }
}
