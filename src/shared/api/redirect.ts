import * as z from 'zod'

/** What the handler of an endpoint that `redirects` answers. `cookie` is a whole `Set-Cookie` header. */
export const redirectSchema = z.object({ location: z.string(), cookie: z.string().optional() })
export type Redirect = z.infer<typeof redirectSchema>
