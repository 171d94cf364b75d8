import { isIPv6 } from 'node:net'
import type { MailRecord } from '../contract.ts'

export interface ZoneRecord {
  host: string
  type: string
  target: string
}

export interface MailHost {
  exchanger: string
  ip: string
  selector: string
  publicKey: string
}

export interface PlannedRecord<Held> extends Pick<MailRecord, 'purpose' | 'host' | 'type' | 'target'> {
  status: 'present' | 'missing' | 'conflict'
  /** What it takes the place of. */
  replaces: Held[]
}

/** A domain may have one SPF and one DMARC record, so the host joins the first and leaves the second as it is. */
export function planRecords<Held extends ZoneRecord>(
  domain: string,
  { exchanger, ip, selector, publicKey }: MailHost,
  zone: readonly Held[],
): PlannedRecord<Held>[] {
  const held = (host: string, type: string, start = /^/): Held[] =>
    zone.filter((record) => record.host === host && record.type === type && start.test(record.target))
  const plan = (
    record: Pick<MailRecord, 'purpose' | 'host' | 'type' | 'target'>,
    replaces: Held[],
  ): PlannedRecord<Held> => {
    const isThere = replaces.length === 1 && replaces[0]?.target === record.target
    return { ...record, replaces, status: isThere ? 'present' : 'missing' }
  }

  const exchangers = held(domain, 'MX')
  const [isOurs, policies] = [
    ({ target }: Held): boolean => target.endsWith(` ${exchanger}`),
    held(domain, 'TXT', /^v=spf1( |$)/i),
  ]
  const mx = plan(
    { purpose: 'MX', host: domain, type: 'MX', target: exchangers.find(isOurs)?.target ?? `10 ${exchanger}` },
    exchangers,
  )
  const sender = `${isIPv6(ip) ? 'ip6' : 'ip4'}:${ip}`
  const terms = policies[0]?.target.split(/ +/).slice(1) ?? ['~all']
  const spf = ['v=spf1', ...(terms.includes(sender) ? [] : [sender]), ...terms].join(' ')
  const [keyHost, policyHost] = [`${selector}._domainkey.${domain}`, `_dmarc.${domain}`]
  const dmarc = held(policyHost, 'TXT', /^v=DMARC1/i).slice(0, 1)
  return [
    exchangers.every(isOurs) ? mx : { ...mx, status: 'conflict' },
    plan({ purpose: 'SPF', host: domain, type: 'TXT', target: spf }, policies.slice(0, 1)),
    plan(
      { purpose: 'DKIM', host: keyHost, type: 'TXT', target: `v=DKIM1; k=rsa; p=${publicKey}` },
      held(keyHost, 'TXT'),
    ),
    plan(
      { purpose: 'DMARC', host: policyHost, type: 'TXT', target: dmarc[0]?.target ?? 'v=DMARC1; p=none' },
      dmarc,
    ),
  ]
}
