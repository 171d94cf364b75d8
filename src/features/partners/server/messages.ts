import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('partners-mail', {
  en: {
    bannerAction: 'See the plans',
    'credit.partner': 'Partner payout {{id}}',
    'credit.friend': 'Reward for referring a friend',
    payoutNote: '{{brand}} partner payout {{id}}',
    bankSummary: '{{bank}}, ending {{digits}}',
    changedSubject: 'Your payout details have changed',
    changedText:
      'Your partner payouts now go to {{summary}}. If nobody on your team did this, change it back and tell us at once:\n\n{{link}}',
    paidSubject: 'You have been paid {{amount}}',
    paidText: 'We have sent {{amount}} to {{destination}}. The statement is here:\n\n{{link}}',
    creditedText: 'We have added {{amount}} to your account’s credit for your referrals.\n\n{{link}}',
    failedSubject: 'Your payout of {{amount}} did not arrive',
    failedText:
      '{{problem}}\n\nThe amount is back in your balance, for the next payout. Please check your details:\n\n{{link}}',
  },
})
