import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('compatibility', {
  en: {
    check: 'Check the code first',
    title: 'Compatibility with PHP {{version}}',
    checkedBy:
      'Checked on {{time}} by {{analyser}}. The code is read and not run, so try a staging site too.',
    files_one: '{{count}} file checked',
    files_other: '{{count}} files checked',
    errors_one: '{{count}} error',
    errors_other: '{{count}} errors',
    warnings_one: '{{count}} warning',
    warnings_other: '{{count}} warnings',
    'severity.error': 'Error',
    'severity.warning': 'Warning',
    line: 'Line {{line}}',
    more: 'Show all {{count}} files',
    cut: 'The first {{most}} findings are listed, errors first.',
  },
})
