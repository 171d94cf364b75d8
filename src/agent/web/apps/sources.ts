import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { installers, type Installer } from '#shared/installers.ts'
import type { AgentOptions } from '../../options.ts'
import { isOpenToAll } from '../../system/folders.ts'
import { DEBIAN_WORDPRESS, missingWordpress } from '../../system/programs.ts'
import { readUpdateSource } from '../care/update-source.ts'
import { recipes } from './recipes.ts'

export interface AppSources {
  /** The unpacked source of each app that this host installs. */
  folders: Partial<Record<Installer, string>>
  searchEngine: URL | undefined
  updateSource: URL | undefined
}

/** An app without a recipe of its own is WordPress or a plugin of it. */
function markerOf(installer: Installer): string {
  return recipes[installer]?.marker ?? (installer === 'wordpress' ? 'wp-settings.php' : `${installer}.php`)
}

function readSearchEngine(address: string | undefined): URL | undefined {
  if (address === undefined) return undefined
  if (!/^https?:\/\/[^@/]+\/?$/.test(address) || !URL.canParse(address))
    throw new Error(
      '--search-engine takes an address such as http://127.0.0.1:9200, without a login or a path.',
    )
  return new URL(address)
}

/** A source that is configured and cannot work is an error. */
export async function findAppSources(options: AgentOptions, isolated: boolean): Promise<AppSources> {
  const { appsFolder, wordpressSource } = options
  if (appsFolder && !existsSync(appsFolder)) throw new Error(`There is no folder ${appsFolder}.`)
  const folders: AppSources['folders'] =
    missingWordpress().length === 0 ? { wordpress: DEBIAN_WORDPRESS } : {}
  for (const installer of installers) {
    const named = installer === 'wordpress' && wordpressSource
    const source = resolve(named || join(appsFolder ?? '', installer))
    if (!named && !(appsFolder && existsSync(source))) continue
    if (!existsSync(join(source, markerOf(installer))))
      throw new Error(`${source} is not an unpacked ${installer}: it has no ${markerOf(installer)}.`)
    if (isolated && !(await isOpenToAll(source)))
      throw new Error(
        `Sites copy apps as their own users, who may not enter ${source}. Move it, say to /opt.`,
      )
    if (!recipes[installer] && installer !== 'wordpress' && !folders.wordpress)
      throw new Error(`${source} is a plugin of WordPress, which this host has no source of.`)
    folders[installer] = source
  }
  const searchEngine = readSearchEngine(options.searchEngine)
  if (folders.magento && !searchEngine)
    throw new Error('Magento needs OpenSearch. Name one with --search-engine.')
  return { folders, searchEngine, updateSource: readUpdateSource(options.updateSource, options.local) }
}
