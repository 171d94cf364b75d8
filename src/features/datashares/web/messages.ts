import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('datashares', {
  en: {
    'type.app-admin': 'Admin login',
    'type.database': 'Database',
    'type.ssh': 'SSH and SFTP login',
    'type.ftp': 'FTPS login',
    'type.http-user': 'Visitors’ login',
    'type.server': 'Server login',
    'type.other': 'Shared password',
    'detail.username': 'Username',
    'detail.database': 'Database name',
    'detail.host': 'Host',
    'detail.port': 'Port',
    'detail.url': 'Address',
    'detail.email': 'Email',
    password: 'Password',
    reveal: 'Reveal password',
    viewsLeft_one: '{{count}} view left',
    viewsLeft_other: '{{count}} views left',
    unlimited: 'Can be viewed any number of times',
    until: '{{views}}, until {{date}}',
    usedUp: 'All of its views are used',
    expired: 'It could be viewed until {{date}}',
    last: 'Use the last view?',
    lastText: 'The password cannot be shown again afterwards. Have your password manager ready.',
  },
})
