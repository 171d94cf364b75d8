import type { PNG } from 'pngjs'
import { Refusal } from '#platform/ports/refusal.ts'
import { pictureWidths, tallestPicture } from '#shared/site-care.ts'
import type { Box } from '../contract.ts'

export interface Difference {
  height: number
  /** The share of pixels that differ, in percent. */
  score: number
  /** Those pixels in red, on nothing. */
  mask: Buffer | null
}

/** From the header alone: the browser runs as the site's user, so what it sends is checked before it is decoded. */
function heightOf(png: Buffer): number {
  const isPlain = png.length > 45 && png.toString('latin1', 12, 16) === 'IHDR' && png[28] === 0
  const isSane = isPlain && png.readUint32BE(16) <= pictureWidths[0] && png.readUint32BE(20) <= tallestPicture
  if (isSane && !png.includes('\0\0\0\rIHDR', 16)) return png.readUint32BE(20)
  throw new Refusal('bad_picture', 'The host sent a picture that cannot be compared.')
}

/** Where one page is shorter, it is filled with a colour that pages do not have, so the rest counts as different. */
function onCanvas(picture: PNG, height: number, ignored: Box[]): Buffer {
  const canvas = Buffer.alloc(picture.width * height * 4, Buffer.from([255, 0, 255, 255]))
  picture.data.copy(canvas)
  for (const box of ignored) {
    const [left, right] = [Math.min(box.left, picture.width), Math.min(box.left + box.width, picture.width)]
    for (let row = box.top; row < Math.min(box.top + box.height, height); row++)
      canvas.fill(255, (row * picture.width + left) * 4, (row * picture.width + right) * 4)
  }
  return canvas
}

export async function comparePictures(before: Buffer, after: Buffer, ignored: Box[]): Promise<Difference> {
  const height = Math.max(heightOf(before), heightOf(after))
  if (before.equals(after)) return { height, score: 0, mask: null }
  const [{ PNG }, { default: pixelmatch }] = await Promise.all([import('pngjs'), import('pixelmatch')])
  const [one, other] = [PNG.sync.read(before), PNG.sync.read(after)]
  const { width } = one
  const mask = new PNG({ width, height })
  const canvases = [onCanvas(one, height, ignored), onCanvas(other, height, ignored)] as const
  const count = pixelmatch(...canvases, mask.data, width, height, { threshold: 0.1, diffMask: true })
  return {
    height,
    score: Math.ceil((count / (width * height)) * 100_000) / 1000,
    mask: count === 0 ? null : PNG.sync.write(mask, { filterType: 0 }),
  }
}
