import { settingNames } from '#app/config.ts'
import { serverFeatures } from '#app/features.ts'
import { version } from '#app/package-info.ts'
import { program } from '#app/program.ts'
import { buildOpenApi } from '#platform/http/openapi.ts'

// Only the definitions are read, so no installation has to exist.
const { routes } = serverFeatures({ publicUrl: 'http://localhost', sandboxPayments: false, demo: null })
const endpoints = routes.map((route) => route.endpoint)

/** What other programs are written against. */
export const publicSurface = {
  openapi: buildOpenApi(endpoints, version),
  names: [
    ...settingNames,
    ...endpoints.map(({ name }) => `porthole api ${name}`),
    ...program.commands.flatMap((command) =>
      ['', ...command.options.map(({ long }) => long)].map((flag) =>
        `porthole ${command.name()} ${flag}`.trim(),
      ),
    ),
  ],
}
