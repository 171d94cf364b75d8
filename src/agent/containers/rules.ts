import { Refusal } from '#platform/ports/refusal.ts'
import type { ContainerReport, ContainerState } from '#platform/ports/web-host-containers.ts'
import type { SiteState } from '#platform/ports/web-host.ts'
import { canRun } from '#shared/container-services.ts'

// What every host refuses, real or sandbox.

export function findContainer(state: SiteState, id: number): ContainerState {
  const found = state.containers?.find((container) => container.id === id)
  if (!found) throw new Refusal('unknown_container', 'The host does not have this container.')
  return found
}

export function checkRunnable(offers: ContainerReport['offers'], container: ContainerState): void {
  if (!canRun(offers, container))
    throw new Refusal(
      'container_unavailable',
      `This host cannot run ${container.service} ${container.version}.`,
    )
}

export function siteSuspended(): Refusal {
  return new Refusal('site_suspended', 'A suspended site’s containers stay stopped.')
}
