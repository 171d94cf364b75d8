export interface WebhookPost {
  url: string
  headers: Record<string, string>
  body: string
}

export interface WebhookSender {
  /** Resolves to the answer's status. Throws `Refusal` for an address that may not be reached. */
  post(request: WebhookPost, signal: AbortSignal): Promise<number>
}
