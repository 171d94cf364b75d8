import { PNG } from 'pngjs'

const HEIGHT = 640
export type Look = 'usual' | 'shifted' | 'blank'
const drawn = new Map<string, string>()

function draw(width: number, look: Look): string {
  const picture = new PNG({ width, height: HEIGHT })
  function box(x: number, y: number, across: number, down: number, colour: string): void {
    const [left, right] = [Math.round(x * width), Math.min(Math.round((x + across) * width), width)]
    const pixel = Buffer.from(`${colour}ff`, 'hex')
    for (let row = y; row < Math.min(y + down, HEIGHT); row++)
      picture.data.fill(pixel, (row * width + left) * 4, (row * width + right) * 4)
  }
  box(0, 0, 1, HEIGHT, 'ffffff')
  if (look !== 'blank') {
    const drop = look === 'shifted' ? 110 : 0
    box(0, 0, 1, 64, '1f2a44')
    box(0.06, 22, 0.14, 20, 'ffffff')
    box(0.06, 96, drop ? 0.5 : 0.88, 220 + drop, '6b8fd6')
    for (const x of [0.06, 0.365, 0.67]) {
      box(x, 348 + drop, 0.27, 130, 'cdd5e3')
      for (const line of [0, 1, 2]) box(x, 496 + drop + line * 22, 0.27 - line * 0.05, 10, '8a93a5')
    }
  }
  return PNG.sync.write(picture, { filterType: 0, deflateLevel: 3, deflateStrategy: 0 }).toString('base64')
}

/** A sketch of a page, as a PNG in base64. The sandbox host starts no browser. */
export function drawPage(width: number, look: Look): string {
  const png = drawn.get(`${width} ${look}`) ?? draw(width, look)
  drawn.set(`${width} ${look}`, png)
  return png
}
