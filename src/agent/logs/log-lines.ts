/** The common "combined" format with an ISO time, all bytes sent, and then PHP's seconds and the page cache's verdict, or dashes. */
export const ACCESS_FORMAT =
  '$remote_addr - $remote_user [$time_iso8601] "$request" $status $bytes_sent "$http_referer" "$http_user_agent" $upstream_response_time $upstream_cache_status'

export interface Request {
  status: number
  bytes: number
  phpSeconds: number | undefined
  cache: 'hit' | 'miss' | undefined
}

// nginx escapes quotes in what visitors send, so a quote is always the format's own.
const ACCESS_LINE = /\] "[^"]*" (\d{3}) (\d+) "[^"]*" "[^"]*" ([\d.]+)?/
const CACHE_VERDICTS = new Map<string, Request['cache']>([
  ['HIT', 'hit'],
  ['UPDATING', 'hit'],
  ['MISS', 'miss'],
  ['EXPIRED', 'miss'],
])
const ACCESS_TIME = /^[^"]*\[(\d{4}-[\dT:+.Z-]+)\] "/
const ERROR_TIME = /^(\d{4})\/(\d\d)\/(\d\d) (\d\d:\d\d:\d\d) /

export function readRequest(line: string): Request | undefined {
  const [, status, bytes, php] = ACCESS_LINE.exec(line) ?? []
  if (!status) return undefined
  const cache = CACHE_VERDICTS.get(line.slice(line.lastIndexOf(' ') + 1))
  return { status: Number(status), bytes: Number(bytes), phpSeconds: php ? Number(php) : undefined, cache }
}

/** NaN for a line without one, such as the rest of a stack trace. The error log is in the host's zone. */
export function timeOf(line: string): number {
  const [, year, month, day, time] = ERROR_TIME.exec(line) ?? []
  return Date.parse(year ? `${year}-${month}-${day}T${time}` : (ACCESS_TIME.exec(line)?.[1] ?? ''))
}
