import * as z from 'zod'
import { connectBunny } from '#adapters/bunny/index.ts'
import type { Edge } from '#platform/ports/edge.ts'
import { StartupError } from '#platform/startup-error.ts'

export const edgeVariables = {
  BUNNY_API_KEY: z.string().optional(),
  CLOUDFLARE_API_TOKEN: z.string().optional(),
  CLOUDFLARE_ACCOUNT_ID: z.string().optional(),
}

export interface EdgeSettings {
  bunnyKey: string | undefined
  cloudflare: { apiToken: string; accountId: string } | undefined
}

export function readEdgeSettings(values: z.output<z.ZodObject<typeof edgeVariables>>): EdgeSettings {
  const { CLOUDFLARE_API_TOKEN: apiToken, CLOUDFLARE_ACCOUNT_ID: accountId } = values
  if (!apiToken !== !accountId)
    throw new StartupError('CLOUDFLARE_API_TOKEN and CLOUDFLARE_ACCOUNT_ID go together.')
  return {
    bunnyKey: values.BUNNY_API_KEY,
    cloudflare: apiToken && accountId ? { apiToken, accountId } : undefined,
  }
}

export async function connectEdge({ bunnyKey, cloudflare }: EdgeSettings): Promise<Edge> {
  return {
    cdn: bunnyKey ? connectBunny({ apiKey: bunnyKey }) : undefined,
    cloudflare: cloudflare && (await import('#adapters/cloudflare/index.ts')).connectCloudflare(cloudflare),
  }
}
