import type { PostalAddress } from '#features/addresses/contract.ts'
import { checkPhone } from '#features/addresses/server/index.ts'
import { requireAccess } from '#platform/http/authorize.ts'
import type { Member } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { can } from '#shared/access.ts'
import { fieldErrors, invalid } from '#shared/api/errors.ts'
import { contactFields, type ContactRole, type ContactSources, type Domain } from '../contract.ts'

/** Copies each contact from its source, so that a later change of an address changes no domain. */
export async function resolveContacts(
  { db }: Work,
  actor: Member,
  sources: ContactSources,
  needsPhone: boolean,
): Promise<Domain['contact']> {
  async function resolve(role: ContactRole, passed: ContactRole[] = []): Promise<PostalAddress> {
    const refuse = (field: string, message: string): Error =>
      invalid({ [`contact.${role}.${field}`]: message })
    const { address_id, delegate_contact, ...given } = sources[role] ?? { delegate_contact: 'owner' }
    if (passed.includes(role)) throw refuse('delegate_contact', 'These contacts only name each other')
    if (delegate_contact) return resolve(delegate_contact, [...passed, role])

    if (address_id) requireAccess(can('read', 'addresses'), actor)
    const address = address_id
      ? await db.selectFrom('addresses').selectAll().where('id', '=', address_id).executeTakeFirst()
      : {}
    if (!address) throw refuse('address_id', 'The account has no such address')
    const { data, error } = contactFields.safeParse({ ...address, ...given })
    if (error) {
      const faults = Object.entries(fieldErrors(error, 'address_id'))
      throw invalid(
        Object.fromEntries(faults.map(([field, message]) => [`contact.${role}.${field}`, message])),
      )
    }
    const phone = checkPhone(data.phone ?? '', data.country).number ?? ''
    // A saved address may hold any digits. They matter only where the registry needs a number.
    if (!phone && (needsPhone || ('phone' in given && given.phone)))
      throw refuse('phone', 'The registry needs a valid phone number, like +1 503 555 0123')
    const { company = '', address2 = '', state = '', zip = '' } = data
    return { ...data, company, address2, state, zip, phone }
  }
  return {
    owner: await resolve('owner'),
    admin: await resolve('admin'),
    billing: await resolve('billing'),
    technical: await resolve('technical'),
  }
}
