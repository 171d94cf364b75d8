import { readdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { brotliCompressSync, constants, gzipSync } from 'node:zlib'
import { build as buildServer } from 'esbuild'
import { build as buildBrowser } from 'vite'
import { languages } from '#shared/language.ts'
import { translateBuild } from './languages/translate-build.ts'

await rm('dist', { recursive: true, force: true })
// Assets are named by their contents, so the languages share a folder, and whatever is the same in them.
for (const language of Object.keys(languages)) {
  const plugins = language === 'en' ? [] : [translateBuild(language)]
  await buildBrowser({
    configFile: 'vite.config.ts',
    logLevel: 'warn',
    plugins,
    build: { emptyOutDir: false },
  })
  await rename('dist/web/index.html', `dist/web/index.${language}.html`)
}

const assets = 'dist/web/assets'
for (const name of (await readdir(assets)).filter((file) => /\.(js|css|svg)$/.test(file))) {
  const path = join(assets, name)
  const bytes = await readFile(path)
  await writeFile(`${path}.gz`, gzipSync(bytes, { level: 9 }))
  await writeFile(
    `${path}.br`,
    brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }),
  )
}

// Last, because its date is what says that a build is complete and current.
await buildServer({
  entryPoints: ['src/app/cli.ts'],
  outdir: 'dist/server',
  platform: 'node',
  target: 'node20',
  format: 'esm',
  bundle: true,
  splitting: true,
  packages: 'external',
  plugins: [
    {
      // Cloudflare's SDK unpacks to over 100 MB, so the few parts that are used are built in.
      name: 'build-in-cloudflare',
      setup: (build) =>
        build.onResolve({ filter: /^cloudflare\// }, ({ path }) => ({
          path: fileURLToPath(import.meta.resolve(path)),
        })),
    },
  ],
  logLevel: 'warning',
})
