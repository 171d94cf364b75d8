import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('site-mail-server', {
  en: {
    'mailbox.missing': 'There is no such mailbox.',
    'mailbox.taken': 'This site has that mailbox already',
    'mailbox.Add': 'Add the mailbox {{email}}',
    'mailbox.Change': 'Change the mailbox {{email}}',
    'mailbox.Delete': 'Delete the mailbox {{email}}',
    'alias.missing': 'There is no such alias.',
    'alias.taken': 'This site has that alias already',
    'alias.Add': 'Add the alias {{email}}',
    'alias.Change': 'Change the alias {{email}}',
    'alias.Delete': 'Delete the alias {{email}}',
    'autoresponder.missing': 'There is no such autoresponder.',
    'autoresponder.taken': 'This site has that autoresponder already',
    'autoresponder.Add': 'Add the autoresponder {{email}}',
    'autoresponder.Change': 'Change the autoresponder {{email}}',
    'autoresponder.Delete': 'Delete the autoresponder {{email}}',
  },
})
