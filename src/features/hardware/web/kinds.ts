import { Boxes, HardDrive, Package, Warehouse, type LucideIcon } from 'lucide-react'
import type { Tone } from '#ui/components/badge.tsx'
import { hardwareTypes, type HardwareType, type Stage } from '../contract.ts'

/** `screen` names the list, and the frame of its services. */
export const kinds: Record<HardwareType, { screen: string; icon: LucideIcon }> = {
  dedicated: { screen: 'dedicated-servers', icon: HardDrive },
  colocation: { screen: 'colocations', icon: Warehouse },
  'enterprise-cloud': { screen: 'enterprise-cloud', icon: Boxes },
  generic: { screen: 'other', icon: Package },
}

export function kindOf(type: string): HardwareType {
  return hardwareTypes.find((each) => each === type) ?? 'generic'
}

export const stageTones: Record<Stage, Tone> = {
  queued: 'warning',
  preparing: 'info',
  testing: 'info',
  done: 'success',
  cancelled: 'neutral',
}

export const linkTones = { up: 'success', down: 'danger', unknown: 'neutral' } as const
