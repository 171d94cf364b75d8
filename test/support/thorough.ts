/** Set by `npm run test:thorough`, which adds what does not fit in CI's 20 minutes. */
export const isThorough = process.env.THOROUGH === '1'
