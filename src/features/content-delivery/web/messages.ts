import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('content-delivery', {
  en: {
    cache: 'Page cache',
    cacheText:
      'Serves anonymous visitors a stored page. Anyone who is signed in or has a cart always gets their own.',
    keep: 'Keep pages for',
    off: 'Off',
    minutes_one: 'A minute',
    minutes_other: '{{count}} minutes',
    day: 'A day',
    keepHint: 'An edit shows after this time, or once you empty the caches.',
    save: 'Save',
    purge: 'Empty the caches',
    hitRate: 'Hit rate',
    hitRateText: '{{rate}} of {{count}} pages in 7 days came from the cache.',
    noPages: 'No page has been through the cache in 7 days.',
    acceleration: 'Edge acceleration',
    accelerationText:
      'Lets browsers and CDNs keep images, styles, scripts and fonts for 30 days. Give a changed file a new name or version.',
    on: 'On',
    turnOn: 'Turn acceleration on',
    turnOff: 'Turn acceleration off',
    cdn: 'CDN',
    cdnText:
      'A second address that serves your files from near your visitors. Its traffic counts as your plan’s.',
    cdnEnabled: 'Use the CDN',
    sharedSsl: 'Shared SSL: answer only by HTTPS',
    apac: 'Serve from Asia-Pacific too',
    saveCdn: 'Save the CDN',
    hostname: 'CDN address',
    hostnameHint: 'Give this to your app, or its cache plugin, as the address of its static files.',
  },
})
