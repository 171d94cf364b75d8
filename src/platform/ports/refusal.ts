/**
 * An outside system, or a rule, said no, and asking again would not help. Background work gives up on it
 * at once. The message is shown to the customer, so it holds no secret and no internal path.
 */
export class Refusal extends Error {
  override readonly name = 'Refusal'

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message)
  }
}

/** For a `catch` where a refusal is an answer, and any other error is still one. */
export function nullIfRefused(error: unknown): null {
  if (error instanceof Refusal) return null
  throw error
}
