import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('chat', {
  en: {
    invitation: 'Invitation to chat',
    'text.sales': 'Questions about a plan? Talk to us.',
    'text.support': 'Would a chat be quicker?',
    accept: 'Start a chat',
    dismiss: 'No, thanks',
    chat: 'Chat with us',
    call: 'Call {{number}}',
  },
})
