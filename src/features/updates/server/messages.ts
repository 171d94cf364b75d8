import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('updates-server', {
  en: {
    answers: '{{path}} answers with status {{status}}.',
    silent: '{{path}} does not load.',
    elsewhere: '{{path}} leads to another site.',
    fatal: 'PHP logged a fatal error on {{path}}.',
    warning: 'PHP logged a new warning on {{path}}.',
    changed: '{{score}}% of {{path}} looks different at {{width}} pixels.',
    brokenCopy: 'Before any update, on the copy: {{fault}} Nothing was changed.',
    brokenSite: 'Before any update, on the site: {{fault}} Nothing was changed.',
    outsideDatabase:
      'The site’s database is on {{server}}, so updates cannot be tried on a copy. Nothing was changed.',
    interrupted: 'The update was cut off before it could be checked.',
    moved: 'The site no longer has the version that this update was tried from.',
    superseded: 'A later run took its place.',
    rolledBack: 'The site’s files were restored from the backup made just before.',
    rolledBackWhole: 'The site’s files and databases were restored from the backup made just before.',
    stillBroken: 'The site was restored from the backup made just before, and still fails: {{fault}}',
    rollingBack: 'The site could not be rolled back yet. That is being tried again.',
    notRolledBack:
      'The site could not be rolled back, and may be half updated. Restore the backup named “Before an update”.',
    stopped: 'The run stopped because of a fault on our side.',
    'subject.live': '{{site}} was updated',
    'subject.held': 'An update of {{site}} waits for your review',
    'subject.rolled_back': 'An update of {{site}} was rolled back',
    'subject.other': 'An update of {{site}} was not installed',
    line: '{{name}} {{from}} → {{to}}: {{outcome}} {{reason}}',
    'outcome.live': 'live.',
    'outcome.held': 'held for your review.',
    'outcome.rolled_back': 'rolled back.',
    'outcome.other': 'not installed.',
  },
})
