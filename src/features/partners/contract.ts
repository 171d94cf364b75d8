export * from './link-calls.ts'
export * from './partner-calls.ts'
export * from './payout-calls.ts'
export * from './staff-calls.ts'
