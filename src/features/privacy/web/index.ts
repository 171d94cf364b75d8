export { ErasureCard } from './erasure-card.tsx'
export { OwnDataCard } from './own-data-card.tsx'
