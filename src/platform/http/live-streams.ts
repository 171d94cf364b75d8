import { PassThrough } from 'node:stream'
import type { FastifyInstance } from 'fastify'
import { anyMember } from '#shared/access.ts'
import { ApiError } from '#shared/api/errors.ts'
import { liveEventSchema, liveEventsPath, type LiveEvent } from '#shared/api/live.ts'
import type { Language } from '#shared/language.ts'
import { acceptedLanguage, inLanguage } from '../languages.ts'
import { liveChannel, liveNoticeSchema, mayHear } from '../live.ts'
import type { Platform } from '../platform.ts'
import { bearerToken, requireAccess } from './authorize.ts'
import type { Guards } from './mount-routes.ts'
import type { Actor } from './route.ts'

const streamsPerUser = 50
const heartbeatMs = 25_000
/** Streams take turns, since checking all their logins at once would hold up events for a second. */
const heartbeatTurns = 250
/** A reader that falls this far behind is dropped. It reconnects and fetches again. */
const backlogBytes = 256 * 1024

interface Stream {
  clientId: number
  userId: number
  token: string
  turn: number
  language: Language | undefined
  body: PassThrough
  /** Keeps events in order while each waits for its permission check. */
  sending: Promise<void>
}

function frame(event: LiveEvent, language?: Language): string {
  const shown = inLanguage(language, () => liveEventSchema.parse(event))
  return `event: ${event.topic}\ndata: ${JSON.stringify(shown)}\n\n`
}

export async function mountLiveStreams(
  app: FastifyInstance,
  platform: Platform,
  guards: Guards,
): Promise<void> {
  const byClient = new Map<number, Set<Stream>>()
  const everyStream = (): Stream[] => [...byClient.values()].flatMap((streams) => [...streams])

  /** Checks the token again each time, so that a lost permission or session takes effect on open streams. */
  function send(stream: Stream, text: string, isFor?: (actor: Actor) => boolean): void {
    stream.sending = stream.sending
      .then(async () => {
        const actor = await guards.authenticate(platform, stream.token)
        if (!stream.body.writable) return
        if (stream.body.writableLength > backlogBytes) stream.body.destroy()
        else if (actor?.clientId !== stream.clientId || actor.needsTwoFactor) stream.body.end()
        else if (isFor?.(actor) ?? true) stream.body.write(text)
      })
      .catch(() => void stream.body.end())
  }

  const unlisten = await platform.database.listen(liveChannel, {
    onMessage(payload) {
      // During an upgrade, a newer process may send topics that this one does not know.
      const notice = liveNoticeSchema.safeParse(JSON.parse(payload)).data
      if (!notice) return
      const { clientId, resource, event } = notice
      for (const stream of byClient.get(clientId) ?? [])
        send(stream, frame(event, stream.language), (actor) => !resource || mayHear(actor, resource, event))
    },
    onGap: () => everyStream().forEach((stream) => send(stream, frame({ topic: 'ready' }))),
  })
  let [beats, opened] = [0, 0]
  const heartbeat = setInterval(() => {
    const turn = beats++ % heartbeatTurns
    for (const streams of byClient.values())
      for (const stream of streams) if (stream.turn === turn) send(stream, ':\n\n')
  }, heartbeatMs / heartbeatTurns)

  app.addHook('preClose', async () => {
    clearInterval(heartbeat)
    for (const stream of everyStream()) stream.body.end()
    await unlisten()
  })

  app.get(liveEventsPath, { exposeHeadRoute: false }, async (request, reply) => {
    const token = bearerToken(request) ?? ''
    const actor = token ? await guards.authenticate(platform, token) : null
    await guards.gate(platform, { name: 'live.events', access: anyMember }, actor)
    requireAccess(anyMember, actor)
    if (!actor?.clientId) throw new Error('A member has an account')

    const { clientId, userId } = actor
    const streams = byClient.get(clientId) ?? new Set()
    if ([...streams].filter((other) => other.userId === userId).length >= streamsPerUser) {
      throw new ApiError(429, 'too_many_streams', `A user can have ${streamsPerUser} event streams open.`)
    }
    const language = acceptedLanguage(request.headers['accept-language'])
    const turn = opened++ % heartbeatTurns
    const stream = {
      clientId,
      userId,
      token,
      turn,
      language,
      body: new PassThrough(),
      sending: Promise.resolve(),
    }
    byClient.set(clientId, streams.add(stream))
    stream.body.once('close', () => {
      streams.delete(stream)
      if (streams.size === 0) byClient.delete(clientId)
    })
    stream.body.write(frame({ topic: 'ready' }))
    return reply
      .headers({
        'content-type': 'text/event-stream',
        'cache-control': 'no-store',
        'x-accel-buffering': 'no',
      })
      .send(stream.body)
  })
}
