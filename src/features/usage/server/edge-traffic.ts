import type { EdgeDay } from '#platform/ports/edge.ts'
import type { Work } from '#platform/work.ts'
import { reportUsage } from './meters.ts'

/** Reports the days of a network in front of a site. A day that is read again replaces itself. */
export async function reportEdgeTraffic(
  work: Work,
  serviceId: number,
  source: string,
  days: EdgeDay[],
  meters: { megabytes: string; requests?: string },
): Promise<void> {
  for (const { day, bytes, requests } of days) {
    const reading = { serviceId, key: `${source}:${day}` }
    await reportUsage(work, { ...reading, metric: meters.megabytes, quantity: Math.floor(bytes / 2 ** 20) })
    if (meters.requests) await reportUsage(work, { ...reading, metric: meters.requests, quantity: requests })
  }
}
