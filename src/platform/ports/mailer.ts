import * as z from 'zod'

export const mailSchema = z.object({
  from: z.object({ name: z.string(), address: z.string() }),
  replyTo: z.string().optional(),
  /** A message id, in angle brackets, that the mail of one thread shares. */
  references: z.string().optional(),
  to: z.string(),
  subject: z.string(),
  text: z.string(),
})
export type Mail = z.infer<typeof mailSchema>

export interface Mailer {
  /** `id` is the same on every try, and makes the Message-ID. Rejects with `Refusal` for a dead address. */
  send(id: string, mail: Mail): Promise<void>
  /** Connects and signs in, and sends nothing. Only a real server has it. */
  verify?(): Promise<void>
}
