const browser = '^src/(ui/|app/web/|features/[^/]+/web/)'
const server = '^src/(platform/|adapters/|agent/|features/[^/]+/server/|app/(?!web/))'
const forbid = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to })

module.exports = {
  forbidden: [
    forbid(
      'no-cycles',
      'A reaction that would close a cycle is an event.',
      {},
      { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } },
    ),
    forbid(
      'browser-imports-no-server',
      'They meet in contracts and shared/.',
      { path: browser },
      { path: server },
    ),
    forbid(
      'server-imports-no-browser',
      'They meet in contracts and shared/.',
      { path: server },
      { path: browser },
    ),
    forbid(
      'pure-code-imports-neither',
      'Contracts and shared/ run on both sides.',
      { path: '^src/(shared/|features/[^/]+/[^/]+$)' },
      { path: [browser, server] },
    ),
    forbid(
      'only-servers-use-node',
      "Browsers have none of Node's modules.",
      { pathNot: server, path: '^src/' },
      { dependencyTypes: ['core'] },
    ),
    forbid(
      'features-meet-at-front-doors',
      "Import another feature's contract.ts, server/index.ts or web/index.ts.",
      { path: '^src/features/([^/]+)/' },
      {
        path: '^src/features/',
        pathNot: ['^src/features/$1/', '^src/features/[^/]+/(contract|server/index|web/index)\\.tsx?$'],
      },
    ),
    forbid(
      'app-uses-front-doors',
      'As features do.',
      { path: '^src/app/' },
      { path: '^src/features/', pathNot: '^src/features/[^/]+/(contract|server/index|web/index)\\.tsx?$' },
    ),
    forbid(
      'foundations-import-no-feature',
      'Features are built on them.',
      { path: '^src/(shared|platform|ui|adapters|agent)/' },
      { path: '^src/(features|app)/' },
    ),
    forbid(
      'only-app-picks-adapters',
      'Features import ports.',
      { path: '^src/(features|platform|shared|ui)/' },
      { path: '^src/(adapters|agent|app)/' },
    ),
    forbid(
      'only-the-agent-starts-processes',
      'With argument arrays.',
      { path: '^src/', pathNot: '^src/agent/' },
      { path: '^(node:)?child_process$' },
    ),
    forbid(
      'server-needs-no-dev-package',
      'An installed copy has none. The build takes in what is used of cloudflare.',
      { path: server },
      {
        dependencyTypes: ['npm-dev'],
        dependencyTypesNot: ['type-only'],
        pathNot: 'node_modules/cloudflare/',
      },
    ),
    forbid('imports-resolve', 'A mistyped path would escape the other rules.', {}, { couldNotResolve: true }),
  ],
  options: {
    exclude: '\\.test\\.tsx?$',
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
    },
  },
}
