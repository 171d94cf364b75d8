import * as z from 'zod'
import { anyUser, staffIn } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { between, listQuery } from '#shared/api/list-query.ts'
import { dateSchema, idParams, line } from '#shared/fields.ts'
import { longText } from '#shared/long-text.ts'

export const announcementSchema = z
  .object({ id: z.int(), title: z.string(), body: z.string(), post_date: dateSchema })
  .meta({ id: 'Announcement' })
export type Announcement = z.infer<typeof announcementSchema>

export const listAnnouncements = defineEndpoint({
  name: 'announcements.list',
  summary: 'News from the provider, newest first',
  method: 'GET',
  path: '/announcement',
  access: anyUser,
  query: listQuery(['post_date'], { 'range[post_date]': between(dateSchema) }),
  output: announcementSchema,
  list: true,
})

export const getAnnouncement = defineEndpoint({
  name: 'announcements.get',
  summary: 'One announcement',
  method: 'GET',
  path: '/announcement/{id}',
  access: anyUser,
  params: idParams,
  output: announcementSchema,
})

const byStaff = { access: staffIn('support', 'operations'), output: announcementSchema }
const body = z.object({ title: line(150), body: longText(1, 4000) })
const one = { ...byStaff, path: '/api/v1/staff/announcement/{id}', params: idParams } as const

export const postAnnouncement = defineEndpoint({
  ...byStaff,
  name: 'announcements.post',
  summary: "Put news on every customer's home page",
  method: 'POST',
  path: '/api/v1/staff/announcement',
  body,
  creates: true,
})
export const updateAnnouncement = defineEndpoint({
  ...one,
  name: 'announcements.update',
  summary: 'Change an announcement',
  method: 'PUT',
  body,
})
export const deleteAnnouncement = defineEndpoint({
  ...one,
  name: 'announcements.delete',
  summary: 'Take an announcement down',
  method: 'DELETE',
})
