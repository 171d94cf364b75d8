import { unanswered } from '#platform/http/unanswered.ts'
import type { Platform } from '#platform/platform.ts'
import type { MethodKind, PaymentGateway } from '#platform/ports/payment-gateway.ts'

export function gatewayFor({ ports }: Platform, kind: MethodKind): PaymentGateway {
  return kind === 'paypal' ? ports.paypal : ports.gateway
}

/** Undefined once the operator has moved to another. */
export function gatewayNamed({ ports }: Platform, name: string | null): PaymentGateway | undefined {
  return [ports.gateway, ports.paypal].find((gateway) => gateway.name === name)
}

/** For work that has to wait until that gateway is configured again. */
export function requireGateway(platform: Platform, name: string | null): PaymentGateway {
  const gateway = gatewayNamed(platform, name)
  if (!gateway) throw new Error(`The gateway ${name} is not configured`)
  return gateway
}

export function gatewayDown(platform: Platform): (error: unknown) => never {
  return unanswered(
    platform,
    'gateway_unreachable',
    'The payment provider did not answer. Nothing was charged. Try again in a moment.',
  )
}
