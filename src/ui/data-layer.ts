declare global {
  var dataLayer: object[] | undefined
}

/** Stays in the page. Nothing reads it but a tag manager, which is loaded only with consent. */
export function pushEvent(event: string, payload: object = {}): void {
  globalThis.dataLayer ??= []
  globalThis.dataLayer.push({ event, ...payload })
}

export type Category =
  | 'freeTrial'
  | 'chat'
  | 'portal'
  | 'marketing'
  | 'phoneCalls'
  | 'emailSubscriptions'
  | 'webinar'
  | 'navigation'
  | 'experiment'
  | 'ecommerce'

interface Details {
  label?: string | null
  value?: number | null
  /** The visitor did nothing to cause it. */
  nonInteraction?: boolean
}

/** Every field is always sent, because a tag manager would otherwise keep the last event's. */
export function track(category: Category, action: string, details?: Details): void {
  pushEvent('structured', { category, action, label: null, value: null, nonInteraction: false, ...details })
}
