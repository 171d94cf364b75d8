import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { crc32 } from 'node:zlib'

/** A zip without compression. A value of `{ link }` makes a symbolic link. */
export function zip(files: Record<string, string | Buffer | { link: string }>) {
  const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer)
  const longs = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer)
  const [entries, index]: Buffer[][] = [[], []]
  let offset = 0
  for (const [path, content] of Object.entries(files)) {
    const isLink = typeof content === 'object' && 'link' in content
    const [name, data] = [Buffer.from(path), Buffer.from(isLink ? content.link : content)]
    const head = [
      words(10, 0, 0, 0, 0x5021),
      longs(crc32(data), data.length, data.length),
      words(name.length, 0),
    ]
    const entry = Buffer.concat([longs(0x04034b50), ...head, name, data])
    const mode = (isLink ? 0o120777 : 0o100644) * 65_536
    index.push(
      Buffer.concat([longs(0x02014b50), words(0x31e), ...head, words(0, 0, 0), longs(mode, offset), name]),
    )
    entries.push(entry)
    offset += entry.length
  }
  const directory = Buffer.concat(index)
  const end = [
    longs(0x06054b50),
    words(0, 0, index.length, index.length),
    longs(directory.length, offset),
    words(0),
  ]
  return Buffer.concat([...entries, directory, ...end])
}

export const plugin = (slug: string, version: string, code = '') =>
  `<?php\n/**\n * Plugin Name: Test ${slug}\n * Version: ${version}\n */\n${code}\n`

/** Answers as api.wordpress.org does, for what a test has released. `requests` holds every path that was asked for. */
export async function startUpdateSource() {
  const releases = new Map<string, { version: string; archive: Buffer; requires_php?: string }>()
  const requests: string[] = []
  const server = createServer((request, response) => {
    const path = request.url!
    requests.push(path)
    void text(request).then((body) => {
      const field = /^\/(plugins|themes)\/update-check\/1\.1\/$/.exec(path)?.[1]
      if (field) {
        const asked = Object.keys(JSON.parse(new URLSearchParams(body).get(field)!)[field])
        const offers = asked.flatMap((file) => {
          const slug = file.split('/')[0]
          const { version, requires_php = false } = releases.get(slug) ?? {}
          return version
            ? [[file, { new_version: version, package: `${url}/${slug}.zip`, requires_php }]]
            : []
        })
        return response.end(JSON.stringify({ [field]: offers.length ? Object.fromEntries(offers) : [] }))
      }
      if (path.startsWith('/core/version-check/1.7/?')) {
        const version = releases.get('wordpress')?.version
        const offer = {
          response: 'upgrade',
          version,
          download: `${url}/wordpress.zip`,
          php_version: '5.6.20',
        }
        return response.end(JSON.stringify({ offers: version ? [offer] : [] }))
      }
      const archive = releases.get(path.slice(1, -'.zip'.length))?.archive
      response.writeHead(archive ? 200 : 404).end(archive)
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return {
    url,
    releases,
    requests,
    releasePlugin(slug: string, version: string, code = '') {
      releases.set(slug, { version, archive: zip({ [`${slug}/${slug}.php`]: plugin(slug, version, code) }) })
    },
    close: () => new Promise<void>((done) => server.close(() => done()).closeAllConnections()),
  }
}
