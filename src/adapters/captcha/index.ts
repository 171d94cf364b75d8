import * as z from 'zod'
import type { Captcha } from '#platform/ports/captcha.ts'

/** Turnstile copies reCAPTCHA v2's interface, on the server and in the page. Only the addresses differ. */
const services = {
  turnstile: {
    verifyUrl: 'https://challenges.cloudflare.com/turnstile/v0/siteverify',
    scriptUrl: 'https://challenges.cloudflare.com/turnstile/v0/api.js',
    sources: ['https://challenges.cloudflare.com'],
  },
  recaptcha: {
    verifyUrl: 'https://www.google.com/recaptcha/api/siteverify',
    scriptUrl: 'https://www.google.com/recaptcha/api.js',
    sources: ['www.google', 'www.gstatic', 'recaptcha.google'].map(
      (host) => `https://${host}.com/recaptcha/`,
    ),
  },
}

export interface CaptchaOptions {
  provider: Captcha['provider']
  siteKey: string
  secret: string
  verifyUrl?: string
}

const verdictSchema = z.object({ success: z.boolean(), 'error-codes': z.array(z.string()).default([]) })

export function connectCaptcha({ provider, siteKey, secret, verifyUrl }: CaptchaOptions): Captcha {
  const service = services[provider]
  return {
    provider,
    siteKey,
    scriptUrl: service.scriptUrl,
    sources: service.sources,
    async verify(response, ip) {
      const reply = await fetch(verifyUrl ?? service.verifyUrl, {
        method: 'POST',
        body: new URLSearchParams({ secret, response, remoteip: ip }),
        redirect: 'error',
        signal: AbortSignal.timeout(10_000),
      })
      const verdict = verdictSchema.parse(await reply.json())
      const fault = verdict['error-codes'].find((code) => /secret|internal/.test(code))
      if (fault) throw new Error(`The captcha service answered ${fault}`)
      return verdict.success
    },
  }
}
