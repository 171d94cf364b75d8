import { onCLS, onFCP, onINP, onLCP, onTTFB, type Metric } from 'web-vitals'
import { pushEvent } from '#ui/data-layer.ts'

/** Good up to the first figure, and poor beyond the second. */
const thresholds = {
  FCP: [1800, 3000],
  CLS: [0.1, 0.25],
  FID: [100, 300],
  INP: [200, 500],
  LCP: [2500, 4000],
  TTFB: [800, 1800],
} as const

type Vital = Pick<Metric, 'id' | 'delta' | 'value'> & { name: keyof typeof thresholds }

export function reportVital({ name, id, delta, value }: Vital): void {
  const [good, poor] = thresholds[name]
  const scale = name === 'CLS' ? 1000 : 1
  const rating = value <= good ? 'good' : value <= poor ? 'needs-improvement' : 'poor'
  pushEvent('web_vitals', {
    name,
    id,
    delta,
    value,
    rating,
    deltaRounded: Math.round(delta * scale),
    valueRounded: Math.round(value * scale),
  })
}

/** The library no longer measures this one. */
function onFID(): void {
  if (!PerformanceObserver.supportedEntryTypes.includes('first-input')) return
  new PerformanceObserver((list) => {
    const [input] = list.getEntries()
    if (!(input instanceof PerformanceEventTiming)) return
    const value = input.processingStart - input.startTime
    reportVital({ name: 'FID', id: `fid-${Date.now()}-${input.startTime}`, delta: value, value })
  }).observe({ type: 'first-input', buffered: true })
}

/** The browser keeps earlier entries, so starting late loses none. */
export function measureVitals(): void {
  for (const measure of [onCLS, onFCP, onINP, onLCP, onTTFB]) measure(reportVital)
  onFID()
}
