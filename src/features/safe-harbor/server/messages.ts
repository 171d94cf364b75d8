import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('safe-harbor-server', {
  en: {
    apply: 'Apply {{patch}} to {{site}}',
    revert: 'Revert {{patch}} on {{site}}',
    backup: 'Before a change of {{patch}}',
    broke: 'The front page stopped answering with this patch, so it was taken out again.',
    detect: 'Look for patches on {{site}}',
    scan: 'Scan {{site}} for malware',
    noRules: 'The provider has no malware rules turned on.',
    unfinished: 'The server could not finish.',
    quarantine: 'Quarantine {{path}}',
    restore: 'Restore {{path}}',
    found_one: 'A scan flagged a file on {{site}}',
    found_other: 'A scan flagged {{count}} files on {{site}}',
    foundText: 'These files look like malware. They are still in place, and you can quarantine them here:',
    more: '{{first}} and {{count}} more',
  },
})
