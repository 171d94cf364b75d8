import * as z from 'zod'
import { datashareSchema } from '#features/datashares/contract.ts'
import { onSite, shortNameField, sitePathField, startedSchema } from '#features/sites/contract.ts'
import { staffIn } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { taskSchema } from '#shared/api/live.ts'
import { idParams, newPasswordField, proseSchema } from '#shared/fields.ts'

export const mostFtpUsers = 100

/** `unavailable` says why the host does not offer it. */
const serviceSchema = z.object({ hostname: z.string(), port: z.int(), unavailable: proseSchema.nullable() })

export const getRemoteUser = defineEndpoint({
  ...onSite('write'),
  name: 'site-access.remote-user',
  summary: "The site's SSH and SFTP login, and where FTPS answers",
  method: 'GET',
  path: '/cloud-account/{id}/get-remote-user',
  output: z.object({
    username: z.string(),
    key_count: z.int(),
    password: datashareSchema.nullable(),
    ssh: serviceSchema,
    ftp: serviceSchema,
  }),
})

export const setRemotePassword = defineEndpoint({
  ...onSite('write'),
  name: 'site-access.set-remote-password',
  impersonation: 'refused',
  summary: 'Give SSH and SFTP a password, a random one unless given. With `enabled` false, only keys work.',
  method: 'POST',
  path: '/cloud-account/{id}',
  action: 'set-remote-password',
  body: z.object({ password: newPasswordField.optional(), enabled: z.boolean().default(true) }),
  output: z.object({ password: datashareSchema.nullable(), task: taskSchema }),
})

export const ftpUserSchema = z
  .object({
    username: z.string(),
    /** With the site's prefix: the name to sign in with. */
    fulluser: z.string(),
    /** From the site's home. The user sees nothing above it. */
    homedir: z.string(),
    hostname: z.string(),
    password: datashareSchema.nullable(),
  })
  .meta({ id: 'FtpUser' })
export type FtpUser = z.infer<typeof ftpUserSchema>

const ftpFields = {
  /** A random one for a new user, unless given. */
  password: z.union([z.literal(''), newPasswordField]).optional(),
  password2: z.string().max(256).optional(),
  homedir: sitePathField
    .refine((path) => !/[:%]/.test(path), 'Use a folder without : or % in its name')
    .optional(),
}
const repeatsPassword = ({
  password,
  password2,
}: {
  password?: string | undefined
  password2?: string | undefined
}): boolean => password2 === undefined || password2 === (password ?? '')
const mismatch = { path: ['password2'], error: 'The passwords differ' }
const ftpParams = idParams.extend({ name: z.string().toLowerCase().max(64) })

export const listFtpUsers = defineEndpoint({
  ...onSite('write'),
  name: 'site-access.ftp-users',
  summary: "A site's FTPS users",
  method: 'GET',
  path: '/api/v1/site/{id}/ftp',
  output: z.array(ftpUserSchema),
})
export const listCloudAccountFtpUsers = defineEndpoint({
  ...listFtpUsers,
  name: 'site-access.ftp-users-legacy',
  path: '/cloud-account/{id}/ftp',
})

export const addFtpUser = defineEndpoint({
  ...onSite('write'),
  name: 'site-access.add-ftp-user',
  impersonation: 'refused',
  summary: 'Add an FTPS user who is confined to a folder',
  method: 'POST',
  path: '/api/v1/site/{id}/ftp',
  body: z.object({ username: shortNameField(32), ...ftpFields }).refine(repeatsPassword, mismatch),
  output: ftpUserSchema.extend({ task: taskSchema }),
  creates: true,
})
export const addCloudAccountFtpUser = defineEndpoint({
  ...addFtpUser,
  name: 'site-access.add-ftp-user-legacy',
  path: '/cloud-account/{id}/ftp',
})

export const updateFtpUser = defineEndpoint({
  ...onSite('write'),
  name: 'site-access.update-ftp-user',
  impersonation: 'refused',
  summary: "Change an FTPS user's password or folder",
  method: 'PATCH',
  path: '/api/v1/site/{id}/ftp/{name}',
  params: ftpParams,
  body: z.object(ftpFields).refine(repeatsPassword, mismatch),
  output: addFtpUser.output,
})

export const deleteFtpUser = defineEndpoint({
  ...onSite('delete'),
  name: 'site-access.delete-ftp-user',
  impersonation: 'refused',
  summary: 'Delete an FTPS user. Its files stay.',
  method: 'DELETE',
  path: '/api/v1/site/{id}/ftp/{name}',
  params: ftpParams,
  output: startedSchema,
})

const protectionSchema = z.object({ enabled: z.boolean(), datashare: datashareSchema.nullable() })
export type Protection = z.infer<typeof protectionSchema>

export const getPasswordProtection = defineEndpoint({
  ...onSite('read'),
  name: 'site-access.protection',
  summary: 'Whether visitors must give a password',
  method: 'GET',
  path: '/api/v1/site/{id}/password-protection',
  output: protectionSchema,
})

export const setPasswordProtection = defineEndpoint({
  ...onSite('write'),
  name: 'site-access.set-protection',
  impersonation: 'refused',
  summary: 'Turn password protection off, or on with a new random password',
  method: 'POST',
  path: '/api/v1/site/{id}/password-protection',
  body: z.object({
    enabled: z.boolean().default(true),
    username: z
      .string()
      .trim()
      .regex(/^[\w.@-]{1,64}$/, 'Use up to 64 letters, digits and . _ @ -')
      .optional(),
  }),
  output: protectionSchema.extend({ task: taskSchema }),
})
export const updateHttpUser = defineEndpoint({
  ...setPasswordProtection,
  name: 'site-access.update-http-user',
  impersonation: 'refused',
  path: '/cloud-account/{id}/update-http-user',
})

export const signInToApp = defineEndpoint({
  ...onSite('write'),
  name: 'site-access.sign-in',
  impersonation: 'refused',
  summary: 'A link that signs in to WordPress as an administrator, once and within a minute',
  method: 'POST',
  path: '/api/v1/site/{id}/sso',
  output: z.object({ url: z.string() }),
})

export const getPanelLink = defineEndpoint({
  ...onSite('write'),
  name: 'site-access.panel',
  summary: "Where to sign in to the host's outside control panel, if it has one",
  method: 'GET',
  path: '/api/v1/site/{id}/sso-url',
  output: z.object({ url: z.string().nullable() }),
})

export const setHostPanel = defineEndpoint({
  name: 'site-access.set-panel',
  summary: "Name a host's outside control panel. {user} and {domain} in its address stand for the site's.",
  method: 'PUT',
  path: '/api/v1/staff/host/{id}/panel',
  access: staffIn('operations'),
  params: idParams,
  body: z.object({
    url: z
      .string()
      .trim()
      .max(500)
      .regex(/^https?:\/\/\S+$/, 'Give an address that starts with https://')
      .nullable(),
  }),
  output: z.null(),
})
