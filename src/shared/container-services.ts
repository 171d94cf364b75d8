export const containerServices = [
  'redis',
  'memcached',
  'varnish',
  'rabbitmq',
  'solr',
  'elasticsearch',
  'opensearch',
] as const
export type ContainerService = (typeof containerServices)[number]

/** Who signs in to each service that asks for the container's password. */
export const containerUsers: Partial<Record<ContainerService, string>> = {
  rabbitmq: 'site',
  solr: 'site',
  elasticsearch: 'elastic',
  opensearch: 'admin',
}

interface Kind {
  service: ContainerService
  version: string
}

/** A host that has 7.0.15 runs "7" and "7.0". One that names no version fetches whichever is asked for. */
export function canRun(offers: { service: ContainerService; version: string | null }[], kind: Kind): boolean {
  return offers.some(
    ({ service, version }) =>
      service === kind.service && (version === null || `${version}.`.startsWith(`${kind.version}.`)),
  )
}
