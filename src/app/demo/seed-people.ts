import { register, verifyEmail } from '#features/accounts/contract.ts'
import { addMember, addTeam, addUser, hashPassword } from '#features/accounts/server/index.ts'
import { addCreditCard } from '#features/payments/contract.ts'
import { systemWork } from '#platform/work.ts'
import { permissionCode } from '#shared/permissions.ts'
import { DemoVisitor } from './demo-visitor.ts'
import { demoEmails, demoPassword } from './logins.ts'
import type { Demo } from './open-demo.ts'

export async function openAccount(
  demo: Demo,
  email: string,
  role: string,
  company: string,
  visitor = new DemoVisitor(demo.server),
): Promise<number> {
  const user = await visitor.call(register, {
    email,
    password: demoPassword,
    first_name: 'Demo',
    last_name: role,
    company,
    address1: '100 Example Avenue',
    city: 'Portland',
    state: 'OR',
    zip: '97201',
    country: 'US',
    accept_terms: 'on',
  })
  await demo.worker.drain()
  const mail = (await demo.controls.messages()).findLast((message) => message.to === email)
  await visitor.call(verifyEmail, { code: /#code=(\S+)/.exec(mail?.text ?? '')?.[1] ?? '' })
  // Far enough off that moving the demo's clock by years does not expire it.
  const expiration = `12/${demo.clock.now().getUTCFullYear() + 20}`
  await visitor.call(addCreditCard, {
    name: `Demo ${role}`,
    number: '4242424242424242',
    cvv: '123',
    expiration,
  })
  if (!user.client) throw new Error('A new account holder has an account')
  return user.client.id
}

export async function seedPeople(demo: Demo): Promise<void> {
  const agencyId = await openAccount(demo, demoEmails.owner, 'Owner', 'Demo Agency')
  await openAccount(demo, demoEmails.new, 'Newcomer', '')
  await openAccount(demo, demoEmails.partner, 'Partner', 'Demo Partners')

  const password_hash = await hashPassword(demoPassword)
  await systemWork(
    demo.platform,
    'demo',
  )(async (work) => {
    const person = { first_name: 'Demo', password_hash, verified_at: work.now }
    await addUser(work, {
      ...person,
      email: demoEmails.staff,
      last_name: 'Staff',
      is_staff: true,
      two_factor_waived: true,
    })

    const read = permissionCode(['read'])
    const readers = { name: 'Read only', is_superuser: false, permissions: { services: read, tickets: read } }
    const memberId = await addUser(work, {
      ...person,
      email: demoEmails.member,
      last_name: 'Member',
      default_client_id: agencyId,
    })
    await addMember(work, agencyId, memberId, { teamIds: [await addTeam(work, agencyId, readers)] })
  })
}
