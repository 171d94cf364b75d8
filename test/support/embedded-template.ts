import { rm } from 'node:fs/promises'
import type { TestProject } from 'vitest/node'
import { makeTemplate, type Template } from './template.ts'

/** Each project loads this file anew, and all of them get the first one's template. */
const made: { embeddedTemplate?: Template } = globalThis

export default async function setup(project: TestProject) {
  const template = (made.embeddedTemplate ??= await makeTemplate())
  project.provide('template', template)
  return () => {
    delete made.embeddedTemplate
    return rm(template.dataDir, { recursive: true, force: true })
  }
}
