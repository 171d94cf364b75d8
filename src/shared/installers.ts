/** Each is also the `type` of its app. */
export const installers = [
  'wordpress',
  'woocommerce',
  'bigcommerce',
  'magento',
  'sylius',
  'craftcms',
  'drupal',
  'expressionengine',
  'orocrm',
] as const
export type Installer = (typeof installers)[number]

/** The folder below a site's `public/` that visitors are served from. Empty for `public/` itself. */
export const webRoots = ['', 'public', 'pub', 'web'] as const
export type WebRoot = (typeof webRoots)[number]

const wordpress = { webRoot: '', adminPath: '/wp-admin/' } as const

export const installedApps: Record<Installer, { webRoot: WebRoot; adminPath: string }> = {
  wordpress,
  woocommerce: wordpress,
  bigcommerce: wordpress,
  magento: { webRoot: 'pub', adminPath: '/admin/' },
  sylius: { webRoot: 'public', adminPath: '/admin/' },
  craftcms: { webRoot: 'web', adminPath: '/admin' },
  drupal: { webRoot: 'web', adminPath: '/user/login' },
  expressionengine: { webRoot: '', adminPath: '/admin.php' },
  orocrm: { webRoot: 'public', adminPath: '/user/login' },
}

/** The app's own installer where a host has its source, or else plain WordPress for an app that is a plugin of it. */
export function installerFor(
  app: { type: string; is_wordpress_based: boolean },
  available: readonly string[],
): Installer | null {
  const wanted = app.is_wordpress_based ? [app.type, 'wordpress'] : [app.type]
  const found = wanted.find((name) => available.includes(name))
  return installers.find((name) => name === found) ?? null
}
