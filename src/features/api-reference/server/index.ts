import type { ServerFeature } from '#platform/feature.ts'
import { describeAccess } from '#platform/http/openapi.ts'
import { route, type Route } from '#platform/http/route.ts'
import { takesApiTokens, type Endpoint } from '#shared/api/endpoint.ts'
import { notFound } from '#shared/api/errors.ts'
import { getCall, listCalls, type CallDescription, type CallSummary } from '../contract.ts'
import { fieldsOf } from './fields-of.ts'

function summarize({ name, summary, method, path, action, access }: Endpoint): CallSummary {
  return { name, summary, method, path, action: action ?? null, access: describeAccess(access) }
}

function describe(endpoint: Endpoint): CallDescription {
  const traits = [
    endpoint.list && ('list' as const),
    endpoint.upload && ('upload' as const),
    endpoint.download && ('download' as const),
    endpoint.spendsMoney && ('spends_money' as const),
    !takesApiTokens(endpoint) && ('session_only' as const),
  ]
  return {
    ...summarize(endpoint),
    params: fieldsOf(endpoint.params, 'input'),
    query: fieldsOf(endpoint.query, 'input'),
    body: endpoint.body ? fieldsOf(endpoint.body, 'input') : null,
    reply: fieldsOf(endpoint.output, 'output'),
    traits: traits.flatMap((trait) => trait || []),
  }
}

/** `routes` gives every call of the portal. */
export function apiReference(routes: () => readonly Route[]): ServerFeature {
  const endpoints = (): Endpoint[] => routes().map(({ endpoint }) => endpoint)
  return {
    routes: [
      route(listCalls, () => endpoints().map(summarize)),
      route(getCall, ({ params }) => {
        const endpoint = endpoints().find(({ name }) => name === params.name)
        if (!endpoint) throw notFound('call')
        return describe(endpoint)
      }),
    ],
  }
}
