import { publicSurface } from './public-surface.ts'

console.log(JSON.stringify(publicSurface.openapi, null, 2))
