import type { Db } from '#platform/db/tables.ts'

export const legacyBrandHost = 'northquay.localhost'

function logo(fill: string, drawing: string): string {
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="${fill}"/>` +
    `<g fill="none" stroke="#fff" stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round">${drawing}</g></svg>`
  return `data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}`
}

function contact(domain: string): { support_email: string; sender_email: string; legal_links: string } {
  const links = ['terms', 'privacy', 'acceptable-use'].map((kind) => ({
    kind,
    url: `https://${domain}/${kind}`,
  }))
  return {
    support_email: `support@${domain}`,
    sender_email: `hello@${domain}`,
    legal_links: JSON.stringify(links),
  }
}

/** Both brands are invented. */
export async function seedBrands(db: Db): Promise<void> {
  const shared = {
    currency: 'USD',
    tracking: JSON.stringify({
      tag_manager_id: null,
      cookie_without_consent: true,
      sales_chat_url: null,
      sales_phone: null,
    }),
    plan_markers: ['mwp.', 'mwc.'],
    address_lines: ['1 Demo Street', 'Sampletown, 00000'],
  }
  await db
    .insertInto('brands')
    .values([
      {
        ...shared,
        ...contact('lanternwave.example'),
        slug: 'lanternwave',
        name: 'Lanternwave',
        tagline: 'Managed WordPress, ready in seconds',
        is_default: true,
        logo_url: logo(
          '#5b4be0',
          '<circle cx="16" cy="12" r="4"/><path d="M7 22q2.25-3 4.5 0t4.5 0 4.5 0 4.5 0"/>',
        ),
        colors: JSON.stringify({ accent: '#5b4be0', accent_dark: '#a79dff' }),
        cookie_prefix: 'lw',
        invoice_prefix: 'LW',
        hidden_links: ['orders'],
        app_types: ['wordpress', 'woocommerce'],
        sells_marked_plans: true,
      },
      {
        ...shared,
        ...contact('northquay.example'),
        slug: 'northquay',
        name: 'Northquay',
        tagline: 'Hosting for shops and content platforms',
        hosts: [legacyBrandHost],
        logo_url: logo('#0b7268', '<path d="M16 7l7 17-7-4-7 4z"/>'),
        colors: JSON.stringify({ accent: '#0b7268', accent_dark: '#4fd6c4' }),
        cookie_prefix: 'nx',
        invoice_prefix: 'NQ',
        app_types: [
          'magento',
          'bigcommerce',
          'sylius',
          'craftcms',
          'drupal',
          'expressionengine',
          'orocrm',
          'generic',
        ],
        offers_auto_install: true,
      },
    ])
    .execute()
}
