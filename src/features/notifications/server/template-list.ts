type Entry = [name: string, title: string, namespace: string, subjectKey: string, textKey: string]

/** Each names the messages of the feature that sends it. A name is stored, so it never changes. */
const byArea: Record<string, Entry[]> = {
  'All mail': [['frame', 'Greeting and signature', 'notifications-mail', '', 'letter']],
  Accounts: [
    ['verify-email', 'Verify an email address', 'accounts-mail', 'verifySubject', 'verifyText'],
    ['reset-password', 'Reset a password', 'accounts-mail', 'resetSubject', 'resetText'],
    ['change-email', 'Confirm a new email address', 'accounts-mail', 'moveSubject', 'moveText'],
    ['invitation', 'Invitation to an account', 'teams-mail', 'inviteSubject', 'inviteText'],
    ['member-joined', 'A member joined', 'teams-mail', 'joinedSubject', 'joinedText'],
    ['new-owner', 'An account has a new owner', 'teams-mail', 'ownerSubject', 'ownerText'],
  ],
  Orders: [
    ['site-ready', 'A site is ready', 'orders-server', 'readySubject', 'readyText'],
    ['server-ready', 'A cloud server is ready', 'cloud-servers-server', 'readySubject', 'readyText'],
    ['hardware-ready', 'Hardware is delivered', 'hardware-server', 'readySubject', 'readyText'],
    ['order-unpaid', 'An order waits for payment', 'orders-server', 'unpaidSubject', 'unpaidText'],
    ['order-failed', 'An order could not be set up', 'orders-server', 'failedSubject', 'failedText'],
  ],
  Billing: [
    ['invoice-issued', 'A new invoice', 'collection-mail', 'issuedSubject', 'issuedText'],
    ['receipt', 'Receipt', 'payments-mail', 'receiptSubject', 'receiptText'],
    ['payment-failed', 'A payment failed', 'collection-mail', 'failedSubject', 'failedText'],
    ['reminder', 'Overdue reminder', 'collection-mail', 'reminderSubject', 'reminderText'],
    ['account-halted', 'Account on hold', 'collection-mail', 'haltedSubject', 'haltedText'],
    ['credit-note', 'Credit note', 'payments-mail', 'creditNoteSubject', 'creditNoteText'],
    ['card-expiring', 'A card is about to expire', 'payments-mail', 'expirySubject', 'expiryText'],
    ['exemption-approved', 'Tax exemption approved', 'tax-server', 'approvedSubject', 'approvedText'],
    ['exemption-rejected', 'Tax exemption rejected', 'tax-server', 'rejectedSubject', 'rejectedText'],
  ],
  Services: [
    ['suspended', 'Services suspended', 'collection-mail', 'suspendedSubject', 'suspendedText'],
    ['resumed', 'Services resumed', 'collection-mail', 'resumedSubject', 'resumedText'],
    ['terminated', 'A service was terminated', 'collection-mail', 'terminatedSubject', 'terminatedText'],
    ['expired', 'A service expired', 'renewals-server', 'expiredSubject', 'expiredText'],
    [
      'cancellation-scheduled',
      'A cancellation is scheduled',
      'cancellations-mail',
      'scheduledSubject',
      'scheduledText',
    ],
    ['cancelled', 'A service has ended', 'cancellations-mail', 'endedSubject', 'endedText'],
    ['backup-failed', 'A backup failed', 'backups-mail', 'subject', 'text'],
    ['certificate-expiring', 'A certificate expires', 'certificate-mail', 'subject', 'text'],
    ['autoscale-cap', 'Autoscaling reached its cap', 'autoscale-mail', 'subject', 'text'],
  ],
  Domains: [
    ['domain-registered', 'A domain is registered', 'domain-mail', 'registeredSubject', 'registered'],
    ['domain-arrived', 'A transfer arrived', 'domain-mail', 'arrivedSubject', 'arrived'],
    ['domain-renewed', 'A domain is renewed', 'domain-mail', 'renewedSubject', 'renewed'],
    ['domain-upcoming', 'A domain renews soon', 'domain-mail', 'upcomingSubject', 'upcoming'],
    ['domain-expiring', 'A domain is about to expire', 'domain-mail', 'expiringSubject', 'expiring'],
    ['domain-expired', 'A domain expired', 'domain-mail', 'expiredSubject', 'expired'],
  ],
  Partners: [
    ['payout-sent', 'A payout was sent', 'partners-mail', 'paidSubject', 'paidText'],
    ['payout-failed', 'A payout failed', 'partners-mail', 'failedSubject', 'failedText'],
  ],
}

export interface Template {
  area: string
  name: string
  title: string
  /** `namespace:key`. The frame has no subject. */
  subjectId: string | null
  textId: string
}

export const templates: Template[] = Object.entries(byArea).flatMap(([area, entries]) =>
  entries.map(([name, title, namespace, subjectKey, textKey]) => ({
    area,
    name,
    title,
    subjectId: subjectKey ? `${namespace}:${subjectKey}` : null,
    textId: `${namespace}:${textKey}`,
  })),
)
