import { allocate, share, sum } from '#shared/money.ts'

export interface Sale {
  subtotal: number
  total: number
  /** What is not money in hand and belongs to no one service: credit spent, general refunds, and what is due again. */
  unpaid: number
  /** `billed` is the sum of a service's lines, and `credited` what its own credit notes took back, with tax. */
  services: readonly { billed: number; credited: number }[]
}

/** For each service, what was paid for it in money and is still kept, without tax. */
export function commissionBases({ subtotal, total, unpaid, services }: Sale): number[] {
  if (total <= 0) return services.map(() => 0)
  const parts = allocate(
    total,
    services.map(({ billed }) => Math.max(0, billed)),
  )
  const left = parts.map((part, at) => Math.max(0, part - (services[at]?.credited ?? 0)))
  const kept = Math.max(0, total - unpaid - sum(services.map(({ credited }) => credited)))
  return allocate(kept, left).map((part) => share(part, subtotal, total))
}
