// The yardstick: Fastify and pg as they come, running a call's own queries, with no login, checks or transaction.
import { readFileSync } from 'node:fs'
import Fastify from 'fastify'
import pg from 'pg'
import * as z from 'zod'

const queriesSchema = z.array(z.array(z.object({ text: z.string(), values: z.array(z.unknown()) })))
const calls = queriesSchema.parse(JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8')))
const names = new Map(calls.flat().map(({ text }, index) => [text, `query_${index}`]))
const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, options: '-c jit=off' })

await Fastify()
  .get<{ Params: { how: string; index: string } }>('/:how/:index', async ({ params }) => {
    const data: unknown[] = []
    for (const { text, values } of calls[Number(params.index)] ?? [])
      data.push(
        (await pool.query({ text, values, name: params.how === 'prepared' ? names.get(text) : undefined }))
          .rows,
      )
    return { data }
  })
  .listen({ host: '127.0.0.1', port: Number(process.env.PORTHOLE_PORT) })
