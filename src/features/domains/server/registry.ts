import { randomBytes } from 'node:crypto'
import type { Platform } from '#platform/platform.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { Holder, Registrar } from '#platform/ports/registrar.ts'
import { ApiError, conflict } from '#shared/api/errors.ts'
import type { DomainRow } from './domain-rows.ts'

/** Not a `Refusal`, so that background work waits for a setting that went missing, and refunds nothing. */
export function registrarOf({ ports }: Platform): Registrar {
  if (!ports.registrar) throw conflict('not_configured', 'This portal has no registrar yet.')
  return ports.registrar
}

/** For a caller who waits. */
export async function askRegistry<Result>(
  platform: Platform,
  ask: (registrar: Registrar) => Promise<Result>,
): Promise<Result> {
  const registrar = registrarOf(platform)
  try {
    return await ask(registrar)
  } catch (error) {
    if (error instanceof Refusal) throw conflict('registry_refused', error.message)
    platform.log.warn({ err: error }, 'The registry did not answer')
    throw new ApiError(
      502,
      'registry_unreachable',
      'The registry did not answer. Try again in a few minutes.',
    )
  }
}

export function holderOf({ reference, contacts, is_private, tld_data }: DomainRow): Holder {
  return { reference, contacts, isPrivate: is_private, tldData: tld_data }
}

/** 16 characters with each kind in them, as the stricter registries ask. */
export const newAuthCode = (): string => `${randomBytes(9).toString('base64').replace(/[+/]/g, 'x')}aZ7!`

/** Whether any of the name servers is the provider's. */
export const usesAny = (nameservers: readonly string[], ours: readonly string[]): boolean =>
  nameservers.some((name) => ours.includes(name))
