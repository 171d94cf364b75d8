export { CheckButton, CompatibilityCard } from './compatibility.tsx'
