import { about } from '#features/about/server/index.ts'
import { accountSettings } from '#features/account-settings/server/index.ts'
import { accounts } from '#features/accounts/server/index.ts'
import { activity } from '#features/activity/server/index.ts'
import { addresses } from '#features/addresses/server/index.ts'
import { analytics } from '#features/analytics/server/index.ts'
import { announcements } from '#features/announcements/server/index.ts'
import { apiReference } from '#features/api-reference/server/index.ts'
import { apiTokens, authenticate } from '#features/api-tokens/server/index.ts'
import { autoscale } from '#features/autoscale/server/index.ts'
import { backups } from '#features/backups/server/index.ts'
import { billing } from '#features/billing/server/index.ts'
import { brands, type Installation } from '#features/brands/server/index.ts'
import { cancellations } from '#features/cancellations/server/index.ts'
import { catalog } from '#features/catalog/server/index.ts'
import { catalogEditor } from '#features/catalog-editor/server/index.ts'
import { certificates } from '#features/certificates/server/index.ts'
import { chat } from '#features/chat/server/index.ts'
import { checkout } from '#features/checkout/server/index.ts'
import { cloudServers } from '#features/cloud-servers/server/index.ts'
import { cloudflare } from '#features/cloudflare/server/index.ts'
import { collection } from '#features/collection/server/index.ts'
import { contentDelivery } from '#features/content-delivery/server/index.ts'
import { containers } from '#features/containers/server/index.ts'
import { credits } from '#features/credits/server/index.ts'
import { databases } from '#features/databases/server/index.ts'
import { datashares } from '#features/datashares/server/index.ts'
import { discounts } from '#features/discounts/server/index.ts'
import { dns } from '#features/dns/server/index.ts'
import { environments } from '#features/environments/server/index.ts'
import { hardware } from '#features/hardware/server/index.ts'
import { domains } from '#features/domains/server/index.ts'
import { helpDesk } from '#features/help-desk/server/index.ts'
import { home } from '#features/home/server/index.ts'
import { hypervisors } from '#features/hypervisors/server/index.ts'
import { imports } from '#features/imports/server/index.ts'
import { integrations } from '#features/integrations/server/index.ts'
import { invoices } from '#features/invoices/server/index.ts'
import { closeForMaintenance, maintenance } from '#features/maintenance/server/index.ts'
import { notifications, sendTextJob } from '#features/notifications/server/index.ts'
import { orders } from '#features/orders/server/index.ts'
import { partners } from '#features/partners/server/index.ts'
import { passkeys } from '#features/passkeys/server/index.ts'
import { payments } from '#features/payments/server/index.ts'
import { privacy } from '#features/privacy/server/index.ts'
import { profile } from '#features/profile/server/index.ts'
import { renewals } from '#features/renewals/server/index.ts'
import { requests } from '#features/requests/server/index.ts'
import { reverseDns } from '#features/reverse-dns/server/index.ts'
import { sandbox, type SandboxControls } from '#features/sandbox/server/index.ts'
import { scheduledTasks } from '#features/scheduled-tasks/server/index.ts'
import { search } from '#features/search/server/index.ts'
import { serviceDetails } from '#features/service-details/server/index.ts'
import { services } from '#features/services/server/index.ts'
import { setup } from '#features/setup/server/index.ts'
import { singleSignOn } from '#features/single-sign-on/server/index.ts'
import { siteAccess } from '#features/site-access/server/index.ts'
import { siteAddons } from '#features/site-addons/server/index.ts'
import { siteDomains } from '#features/site-domains/server/index.ts'
import { siteFiles } from '#features/site-files/server/index.ts'
import { siteMail } from '#features/site-mail/server/index.ts'
import { siteLogs } from '#features/site-logs/server/index.ts'
import { sites } from '#features/sites/server/index.ts'
import { sshKeys } from '#features/ssh-keys/server/index.ts'
import { staffOverview } from '#features/staff-overview/server/index.ts'
import { phpCompatibility } from '#features/php-compatibility/server/index.ts'
import { updates } from '#features/updates/server/index.ts'
import { safeHarbor } from '#features/safe-harbor/server/index.ts'
import { uptime } from '#features/uptime/server/index.ts'
import { staffMembers } from '#features/staff-members/server/index.ts'
import { customers } from '#features/customers/server/index.ts'
import { orderReviews } from '#features/order-reviews/server/index.ts'
import { failures } from '#features/failures/server/index.ts'
import { reports } from '#features/reports/server/index.ts'
import { stencils } from '#features/stencils/server/index.ts'
import { supportTiers } from '#features/support-tiers/server/index.ts'
import { tasks } from '#features/tasks/server/index.ts'
import { tax } from '#features/tax/server/index.ts'
import { teams } from '#features/teams/server/index.ts'
import { ticketMail } from '#features/ticket-mail/server/index.ts'
import { tickets } from '#features/tickets/server/index.ts'
import { twoFactor } from '#features/two-factor/server/index.ts'
import { usage } from '#features/usage/server/index.ts'
import { webHosts } from '#features/web-hosts/server/index.ts'
import { webhooks } from '#features/webhooks/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { forgetIdempotencyKeys } from '#platform/http/idempotency.ts'
import { removeFileJob } from '#platform/files.ts'
import type { Guards } from '#platform/http/mount-routes.ts'
import { forgetSentMail, sendMailJob } from '#platform/mail/outbox.ts'

export const guards: Guards = { authenticate, gate: closeForMaintenance }

/** Everything that the server does. `controls` is given in the demo only. */
export function serverFeatures(
  installation: Installation,
  controls?: SandboxControls,
): Required<ServerFeature> {
  const features: ServerFeature[] = [
    { jobs: [sendMailJob, forgetSentMail, sendTextJob, forgetIdempotencyKeys, removeFileJob] },
    about,
    accounts,
    accountSettings,
    activity(() => features.flatMap((feature) => feature.routes ?? [])),
    addresses,
    analytics,
    announcements,
    apiReference(() => features.flatMap((feature) => feature.routes ?? [])),
    apiTokens,
    billing,
    brands(installation),
    cancellations,
    catalog,
    catalogEditor,
    chat,
    certificates,
    checkout,
    cloudServers,
    collection,
    credits,
    datashares,
    discounts,
    dns,
    hardware,
    domains,
    helpDesk,
    home,
    hypervisors,
    imports,
    invoices,
    maintenance,
    notifications,
    orders,
    partners,
    payments,
    passkeys,
    privacy,
    profile,
    requests,
    renewals,
    reverseDns,
    search,
    serviceDetails,
    services,
    setup,
    backups,
    databases,
    environments,
    scheduledTasks,
    siteAccess,
    autoscale,
    cloudflare,
    contentDelivery,
    integrations,
    siteAddons,
    siteDomains,
    siteFiles,
    siteLogs,
    siteMail,
    containers,
    staffOverview,
    staffMembers,
    customers,
    orderReviews,
    failures,
    reports,
    stencils,
    updates,
    phpCompatibility,
    uptime,
    safeHarbor,
    sites,
    singleSignOn,
    sshKeys,
    supportTiers,
    tasks,
    tax,
    teams,
    ticketMail,
    tickets,
    twoFactor,
    usage,
    webHosts,
    webhooks,
    controls ? sandbox(controls) : {},
  ]
  return {
    routes: features.flatMap((feature) => feature.routes ?? []),
    jobs: features.flatMap((feature) => feature.jobs ?? []),
    reactions: features.flatMap((feature) => feature.reactions ?? []),
    sockets: features.flatMap((feature) => feature.sockets ?? []),
  }
}
