import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('uptime-mail', {
  en: {
    'cause.error': '{{site}} is down: its front page answers with error {{status}}.',
    'cause.no_answer': '{{site}} is down: its front page does not answer.',
    'cause.host_unreachable': '{{site}} may be down: we cannot reach its server.',
    downSubject: '{{site}} is not answering',
    downText:
      '{{cause}}\n\nIt has failed two checks in a row, the first at {{time}}. We will write again when it is back.\n\n{{link}}',
    upSubject: '{{site}} is back',
    upText: '{{site}} answers again, after about {{minutes}} minutes.\n\n{{link}}',
  },
})
