/** Holds a folder for each released version. */
export const releasedFolder = 'test/released'
/** Seals the secrets of the demo data that is kept there. */
export const releasedKey = '00'.repeat(32)
