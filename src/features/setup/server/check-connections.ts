import { randomUUID } from 'node:crypto'
import { brandForHost } from '#features/brands/server/index.ts'
import type { Platform } from '#platform/platform.ts'
import { failed, passed, reasonOf, warning, type Finding } from '#shared/findings.ts'
import { connectionStates } from './connections.ts'
import { t } from './messages.ts'

/** With an address it sends a message there, and without one it only signs in. */
export async function checkMail(platform: Platform, to?: string): Promise<Finding[]> {
  const { database, ports, publicUrl: url } = platform
  if (!(await connectionStates(platform)).mail.source)
    return [failed(t('mail'), t('noMail'), t('noMailRemedy'))]
  const { name, sender_email: sender } = await brandForHost(database.db, '')
  try {
    await ports.mailer.verify?.()
    if (!to) return [passed(t('mail'), t('mailOk'))]
    const words = { subject: t('testSubject', { brand: name }), text: t('testText', { url }) }
    await ports.mailer.send(randomUUID(), { from: { name, address: sender }, to, ...words })
    return [passed(t('mail'), t('mailSent', { email: to }))]
  } catch (error) {
    return [failed(t('mail'), t('mailDown', { reason: reasonOf(error) }), t('mailDownRemedy', { sender }))]
  }
}

export async function checkGateways(platform: Platform): Promise<Finding[]> {
  const { stripe, paypal } = await connectionStates(platform)
  const subject = t('gateway')
  if (!stripe.source && !paypal.source) return [failed(subject, t('noGateway'), t('noGatewayRemedy'))]
  const gateways = [
    { name: 'Stripe', gateway: platform.ports.gateway, ...stripe },
    { name: 'PayPal', gateway: platform.ports.paypal, ...paypal },
  ]
  const findings = gateways.some(({ source }) => source === 'sandbox')
    ? [warning(subject, t('sandboxGateway'), t('sandboxGatewayRemedy'))]
    : []
  for (const { name, gateway } of gateways.filter(({ source }) => source && source !== 'sandbox')) {
    try {
      await gateway.verify?.()
      findings.push(passed(subject, t('gatewayOk', { name })))
    } catch (error) {
      findings.push(
        failed(subject, t('gatewayDown', { name, reason: reasonOf(error) }), t('gatewayDownRemedy')),
      )
    }
  }
  return findings
}
