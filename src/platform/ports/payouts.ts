export interface PayoutOrder {
  /** Sending it again within 30 days pays nothing more, and answers with the first reference. */
  key: string
  email: string
  amountMinor: number
  currency: string
  /** Shown to the receiver. */
  note: string
}

export type PayoutState = { status: 'pending' | 'succeeded' } | { status: 'failed'; message: string }

/** Sends money to a wallet that is named by an email address. */
export interface Payouts {
  /** Answers with the payout's reference. A `Refusal` means that this request moved no money. */
  send(order: PayoutOrder): Promise<string>
  find(reference: string): Promise<PayoutState>
}
