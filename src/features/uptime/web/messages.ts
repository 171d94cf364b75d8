import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('uptime', {
  en: {
    now: 'Now',
    'status.up': 'Up',
    'status.down': 'Down',
    'status.unchecked': 'Not checked',
    checked: 'Checked {{time}}',
    uptime: 'Uptime',
    percent: '{{percent}}%',
    since: 'Since {{date}}',
    downtime: 'Downtime',
    minutes_one: '{{count}} minute',
    minutes_other: '{{count}} minutes',
    outages: 'Outages',
    began: 'Began',
    lasted: 'Lasted',
    ongoing: 'Still down',
    'cause.error': 'Error {{status}}',
    'cause.no_answer': 'No answer',
    'cause.host_unreachable': 'Its server could not be reached',
    empty: 'No outages',
    emptyText:
      'The front page is checked every {{minutes}} minutes. If it fails twice in a row, you get a mail.',
  },
})
