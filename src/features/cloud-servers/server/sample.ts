import type { Counters } from '#platform/ports/hypervisor.ts'
import type { Sample } from './tables.ts'

const byteCounters = ['diskRead', 'diskWritten', 'received', 'sent'] as const

/** What a machine used between two readings. `before` is null if it has started since. */
export function sampleBetween(
  before: Counters | null,
  now: Counters,
  seconds: number,
  processors: number,
): Sample {
  // Each counter is judged alone: one that has fallen began again from zero.
  const rise = (name: (typeof byteCounters)[number] | 'cpuSeconds'): number => {
    const [earlier, later] = [before?.[name] ?? 0, now[name] ?? 0]
    return later < earlier ? later : later - earlier
  }
  const [disk_read = 0, disk_written = 0, received = 0, sent = 0] = byteCounters.map((name) =>
    Math.round(rise(name)),
  )
  const cpu = Math.min(now.cpuShare ?? rise('cpuSeconds') / seconds / processors, 1)
  return { seconds, cpu, disk_read, disk_written, received, sent }
}
