import type { Brand } from '#features/brands/server/index.ts'
import { fillPath } from '#shared/api/endpoint.ts'
import { bannerSizes, getBanner, type BannerSize, type PartnerLink } from '../contract.ts'
import { t } from './messages.ts'

const escaped = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)

type Point = [x: number, y: number]

/** The centres of each part, and the width that the name may take. */
const layouts: Record<BannerSize, { size: Point; logo: Point; name: Point; room: number; action: Point }> = {
  '728x90': { size: [728, 90], logo: [56, 45], name: [320, 45], room: 420, action: [636, 45] },
  '300x250': { size: [300, 250], logo: [150, 60], name: [150, 126], room: 260, action: [150, 196] },
  '160x600': { size: [160, 600], logo: [80, 200], name: [80, 270], room: 140, action: [80, 400] },
}

export function drawBanner({ name, colors, logo_url }: Brand, size: BannerSize): Buffer {
  const {
    size: [width, height],
    logo,
    name: title,
    room,
    action,
  } = layouts[size]
  // A bold letter is about 0.62 of the font's size wide.
  const fontSize = Math.min(36, Math.floor(room / (0.62 * [...name].length)))
  const text = ([x, y]: Point, points: number, fill: string, words: string): string =>
    `<text x="${x}" y="${y}" font-size="${points}" fill="${fill}" dominant-baseline="central">${escaped(words)}</text>`
  const accent = escaped(colors.accent)
  const parts = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-weight="700" text-anchor="middle">`,
    `<rect width="100%" height="100%" rx="8" fill="${accent}"/>`,
    logo_url
      ? `<image href="${escaped(logo_url)}" x="${logo[0] - 32}" y="${logo[1] - 32}" width="64" height="64"/>`
      : '',
    text(title, fontSize, '#fff', name),
    `<rect x="${action[0] - 66}" y="${action[1] - 20}" width="132" height="40" rx="8" fill="#fff"/>`,
    text(action, 14, accent, t('bannerAction')),
    '</svg>',
  ]
  return Buffer.from(parts.join(''))
}

export function bannersFor(url: string, brand: Brand): PartnerLink['banners'] {
  return bannerSizes.map((size) => {
    const [width, height] = layouts[size].size
    const image_url = new URL(fillPath(getBanner.path, { size }), url).href
    const image = `<img src="${image_url}" width="${width}" height="${height}" alt="${escaped(brand.name)}">`
    return { size, image_url, html: `<a href="${url}" rel="sponsored">${image}</a>` }
  })
}
