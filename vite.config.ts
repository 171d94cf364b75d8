import { fileURLToPath } from 'node:url'
import tailwindcss from '@tailwindcss/vite'
import react from '@vitejs/plugin-react'
import { defineConfig, type Plugin } from 'vite'

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

/** Every zod schema holds on to the JSON Schema writer: 5 KB of the first page that only the server calls. */
const withoutJsonSchema: Plugin = {
  name: 'without-json-schema',
  apply: 'build',
  transform: {
    filter: { id: /zod\/v4\/core\/(to-json-schema|json-schema-processors)\.js$/ },
    handler(code) {
      // Only the writers are replaced, and what is then unused is shaken out. Checks are left as they are.
      const writers = /^export const (\w+Processor|create\w*JSONSchemaMethod) =/gm
      const absent = `const absent = () => () => { throw new Error('The browser build writes no JSON Schema') };`
      return absent + code.replace(writers, 'export const $1 = absent; const unused_$1 =')
    },
  },
}

/**
 * noVNC asks the browser about H.264, which no host of ours sends, with a top-level await. One such await makes
 * the bundler split the first page into a hundred files, and 22 KB more.
 */
const withoutTopLevelAwait: Plugin = {
  name: 'without-top-level-await',
  apply: 'build',
  transform: {
    filter: { id: /@novnc\/novnc\/core\/util\/browser\.js$/ },
    handler: (code) => code.replace('await _checkWebCodecsH264DecodeSupport()', 'false'),
  },
}

/** Each stroke of an icon has a random key, which only quiets React in development: 1.5 KB of the first page. */
const withoutIconKeys: Plugin = {
  name: 'without-icon-keys',
  apply: 'build',
  transform: {
    filter: { id: /lucide-react\/dist\/esm\/icons\// },
    handler: (code) => code.replace(/,\s*key: "\w+"/g, ''),
  },
}

export default defineConfig({
  root: here('src/app/web'),
  cacheDir: here('node_modules/.vite'),
  publicDir: false,
  plugins: [react(), tailwindcss(), withoutJsonSchema, withoutTopLevelAwait, withoutIconKeys],
  // The server puts a fresh nonce here on each request.
  html: { cspNonce: '__CSP_NONCE__' },
  build: {
    outDir: here('dist/web'),
    emptyOutDir: true,
    // The content security policy allows no `data:` fonts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 700,
    rolldownOptions: {
      treeshake: {
        // So a component that a front door re-exports loads with the screens that use it, not with the first page.
        moduleSideEffects: [{ test: /[\\/]src[\\/](features|shared|ui)[\\/].*\.tsx?$/, sideEffects: false }],
      },
    },
  },
})
