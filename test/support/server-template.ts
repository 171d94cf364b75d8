import { rm } from 'node:fs/promises'
import type { TestProject } from 'vitest/node'
import { startPostgres } from './postgres.ts'
import { makeTemplate } from './template.ts'

async function start() {
  const postgres = await startPostgres()
  const template = await makeTemplate(await postgres.createDatabase('template')).catch(async (error) => {
    await postgres.stop()
    throw error
  })
  return { postgres, template }
}

/** Each project loads this file anew, and all of them get the first one's server. */
const made: { server?: Awaited<ReturnType<typeof start>> } = globalThis

export default async function setup(project: TestProject) {
  project.provide('template', (made.server ??= await start()).template)
  return async () => {
    const { server } = made
    delete made.server
    await server?.postgres.stop()
    if (server) await rm(server.template.dataDir, { recursive: true, force: true })
  }
}
