export interface Measured {
  quantity: number
  /** The month's allowance when the reading was taken. */
  allowed: number
}

/**
 * What a month's readings, oldest first, are charged for. Each is held against the allowance of its own time, so
 * a resize neither charges nor forgives what was used before it. What is charged for uses up no allowance.
 */
export function beyondAllowance(aggregation: 'sum' | 'peak', readings: readonly Measured[]): number {
  let [covered, beyond] = [0, 0]
  for (const { quantity, allowed } of readings) {
    const fits = Math.min(quantity, Math.max(allowed - covered, 0))
    if (aggregation === 'peak') beyond = Math.max(beyond, quantity - fits)
    else [covered, beyond] = [covered + fits, beyond + quantity - fits]
  }
  return beyond
}
