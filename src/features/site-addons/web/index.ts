export { addonPrice, AddonsCard } from './addons-card.tsx'
export { AddonPriceDialog } from './price-dialog.tsx'
