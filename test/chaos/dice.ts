/** The same seed gives the same choices. Their timing still differs from run to run. */
export function dice(seed: number) {
  let state = 1 + ((seed * 7919) % 2_147_483_646)
  const below = (limit: number) => (state = (state * 48_271) % 2_147_483_647) % limit
  return { below, pick: <Item>(items: readonly Item[]) => items[below(items.length)] }
}
export type Dice = ReturnType<typeof dice>
