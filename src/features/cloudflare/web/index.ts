export { CloudflareCard } from './cloudflare-card.tsx'
