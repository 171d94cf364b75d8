import type { ReactNode } from 'react'
import type { StaffBrand } from '../staff-contract.ts'

export function BrandMark({
  name,
  logo_url,
  accent,
}: Pick<StaffBrand, 'name' | 'logo_url' | 'accent'>): ReactNode {
  if (logo_url) return <img src={logo_url} alt="" className="size-10 shrink-0 rounded-lg" />
  return (
    <span
      aria-hidden
      className="grid size-10 shrink-0 place-items-center rounded-lg text-lg font-semibold"
      style={{ background: accent, color: '#fff' }}
    >
      {[...name][0]}
    </span>
  )
}
