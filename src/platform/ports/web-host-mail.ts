import type { Readable } from 'node:stream'
import { z } from 'zod'

const nameSchema = z.string().regex(/^[a-z0-9_][a-z0-9._-]{0,63}$/)
const addressSchema = z
  .string()
  .max(254)
  .regex(/^[\w.#$&'*+/=?^`{|}~-]+@[a-z0-9.-]+$/)

/** What other hosts keep: crypt(3) with MD5, SHA-256, SHA-512 or bcrypt, at a cost that a login can bear. */
export const cryptHashSchema = z
  .string()
  .regex(
    /^(\$1\$[\w./]{0,8}\$[\w./]{22}|\$[56]\$(rounds=\d{1,6}\$)?[\w./]{0,16}\$[\w./]{43,86}|\$2[aby]\$(0\d|1[0-4])\$[\w./]{53})$/,
  )

/** Each name is an address at every one of the site's domains. */
export const mailStateSchema = z.object({
  /** The one of the site's domains that automatic replies come from. */
  domain: z.string().regex(/^[a-z0-9.-]{1,253}$/),
  /** Without it the host takes no mail for the site's domains, and its boxes can still be read and sent from. */
  localDelivery: z.boolean(),
  recipientsPerHour: z.int().min(1),
  /** RSA, in PEM. Its selector is the site's key. */
  signingKey: z.string().max(5000),
  /** The mail of a box that is not listed is deleted. */
  boxes: z.array(
    z.object({
      id: z.int().min(1),
      name: nameSchema,
      passwordHash: z
        .string()
        .regex(/^\$argon2id\$[\w$=,+/]+$/)
        .or(cryptHashSchema),
      quotaBytes: z.int().min(1).nullable(),
    }),
  ),
  aliases: z.array(z.object({ name: nameSchema, members: z.array(addressSchema) })),
  responders: z.array(
    z.object({
      id: z.int().min(1),
      name: nameSchema,
      subject: z.string().regex(/^\P{Cc}*$/u),
      text: z.string(),
      copies: z.array(addressSchema),
    }),
  ),
})
export type MailState = z.infer<typeof mailStateSchema>

export const mailPortsSchema = z.object({ smtp: z.int(), submission: z.int(), imap: z.int() })
export type MailPorts = z.infer<typeof mailPortsSchema>

export const mailServiceSchema = z.object({
  /** Why the host cannot have mail, such as the package that it lacks. */
  obstacle: z.string().nullable(),
  /** Null where mail is only kept as state. */
  ports: mailPortsSchema.nullable(),
})
export type MailService = z.infer<typeof mailServiceSchema>

export const boxUseSchema = z.object({ id: z.int(), bytes: z.int() })
export type BoxUse = z.infer<typeof boxUseSchema>

export interface SiteMail {
  describeMail(signal?: AbortSignal): Promise<MailService>
  /** Starts what `applySite` could not. That call goes on without mail, so that the site itself is served. */
  confirmMail(siteKey: string, signal?: AbortSignal): Promise<void>
  measureBoxes(siteKey: string, signal?: AbortSignal): Promise<BoxUse[]>
  /** The file name of each message in a box's Maildir, one on a line. */
  listMessages(siteKey: string, boxId: number, signal?: AbortSignal): Promise<Readable>
  /** Adds the files of a tar archive of `BOX_ID/Maildir/…` to the site's boxes. Files that are there stay. */
  importMail(siteKey: string, archive: Readable, signal?: AbortSignal): Promise<void>
}
