/** Set by `npm run test:thorough`, which adds what would not fit in CI's 20 minutes. */
export const isThorough = process.env.THOROUGH === '1'
