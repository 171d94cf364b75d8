import { brandForHost, type Brand } from '#features/brands/server/index.ts'
import { isListed, selectOffers, type PackageOffer } from '#features/catalog/server/index.ts'
import { connectToHost, openHosts, selectHosts } from '#features/hosts/server/index.ts'
import { hostingTypes } from '#features/services/contract.ts'
import type { Db } from '#platform/db/tables.ts'
import type { Platform } from '#platform/platform.ts'
import { systemWork } from '#platform/work.ts'
import { failed, passed, reasonOf, warning, type Finding } from '#shared/findings.ts'
import { t } from './messages.ts'

export async function hasSeller(db: Db, brand: Brand): Promise<boolean> {
  const seller = db.selectFrom('sellers').select('brand_id').where('brand_id', '=', brand.id)
  return (await seller.executeTakeFirst()) !== undefined
}

export async function plansOnSale(db: Db, brand: Brand): Promise<PackageOffer[]> {
  const offers = await selectOffers(db, { brand, currency: brand.currency })
    .where('type', 'in', hostingTypes)
    .where('environment_type', '=', 'production')
    .where('currency', '=', brand.currency)
    .orderBy('id')
    .execute()
  return offers.filter((offer) => isListed(brand, offer) && offer.installable_apps.length > 0)
}

async function checkAddress(url: string): Promise<Finding> {
  try {
    const reply = await fetch(`${url}/healthz`, { redirect: 'error', signal: AbortSignal.timeout(10_000) })
    await reply.body?.cancel()
    if (!reply.ok) throw new Error(`HTTP ${reply.status}`)
  } catch (error) {
    return failed(t('address'), t('addressDown', { url, reason: reasonOf(error) }), t('addressDownRemedy'))
  }
  return url.startsWith('https:')
    ? passed(t('address'), t('addressOk', { url }))
    : warning(t('address'), t('addressLocal', { url }), t('addressLocalRemedy'))
}

export async function checkBrand({ database: { db }, ports, publicUrl }: Platform): Promise<Finding[]> {
  const brand = await brandForHost(db, '')
  return [
    (await hasSeller(db, brand))
      ? passed(t('brand'), t('brandOk', { name: brand.name }))
      : failed(t('brand'), t('plainBrand'), t('plainBrandRemedy')),
    // The demo calls nothing.
    ...(ports.connections ? [await checkAddress(publicUrl)] : []),
  ]
}

export async function checkHosts(platform: Platform): Promise<Finding[]> {
  const transact = systemWork(platform, 'setup')
  const all = await selectHosts(platform.database.db).orderBy('hosts.id').execute()
  if (all.length === 0) return [failed(t('hosts'), t('noHost'), t('noHostRemedy'))]
  // A host that is closed and empty may well be switched off.
  const hosts = all.filter((host) => host.accepts_sites || host.site_count > 0)
  const asked = hosts.map(async ({ id, name, ip, capacity, site_count, temp_domain_suffix: suffix }) => {
    const subject = t('host', { name })
    try {
      const { phpVersions } = await (await connectToHost({ platform, transact }, id)).describe()
      const room = Math.max(0, capacity - site_count)
      const answers = passed(subject, t('hostOk', { php: phpVersions.join(', '), room }))
      // Browsers take every name under `localhost` to be their own machine.
      if (suffix.endsWith('.localhost')) return [answers]
      const found = await platform.ports.dns.resolver.lookUp(
        `any-site.${suffix}`,
        ip.includes(':') ? 'AAAA' : 'A',
      )
      if (found?.includes(ip)) return [answers]
      return [
        answers,
        warning(subject, t('noWildcard', { suffix, ip }), t('noWildcardRemedy', { suffix, ip })),
      ]
    } catch (error) {
      return [failed(subject, t('hostDown', { reason: reasonOf(error) }), t('hostDownRemedy'))]
    }
  })
  const findings = (await Promise.all(asked)).flat()
  const hasRoom = hosts.some((host) => host.accepts_sites && host.site_count < host.capacity)
  return hasRoom ? findings : [...findings, failed(t('hosts'), t('hostsFull'), t('hostsFullRemedy'))]
}

export function checkPackages(platform: Platform): Promise<Finding[]> {
  return systemWork(
    platform,
    'setup',
  )(async (work) => {
    const versions = (await openHosts(work))
      .filter(({ room }) => room > 0)
      .flatMap((host) => host.php_versions)
    const runnable = (await work.db.selectFrom('apps').selectAll().execute())
      .filter((app) =>
        versions.some((php) => php.localeCompare(app.minimum_php_version, 'en', { numeric: true }) >= 0),
      )
      .map(({ id }) => id)
    const findings: Finding[] = []
    for (const brand of await work.db.selectFrom('brands').selectAll().orderBy('id').execute()) {
      const words = { brand: brand.name, currency: brand.currency }
      const plans = await plansOnSale(work.db, brand)
      const plan = plans.find((offer) => offer.installable_apps.some(({ id }) => runnable.includes(id)))
      if (plan) findings.push(passed(t('package'), t('packageOk', { ...words, name: plan.name })))
      else if (plans.length > 0) findings.push(failed(t('package'), t('noPlace', words), t('noPlaceRemedy')))
      else findings.push(failed(t('package'), t('noPackage', words), t('noPackageRemedy', words)))
    }
    return findings
  })
}
