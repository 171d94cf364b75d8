import { createStore } from '#ui/store.ts'

/** The id of the last order that this page placed, or 0. */
export const latestOrder = createStore(0)
