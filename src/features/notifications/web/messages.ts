import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('notifications', {
  en: {
    title: 'Mail templates',
    description: 'Put a brand’s mail in its own words. Mail is plain text.',
    language: 'Language',
    brand: 'Brand',
    changed: 'Changed',
    subject: 'Subject',
    text: 'Text',
    placeholders: 'You can use {{names}}',
    save: 'Save',
    saved: 'Mail from now on has this wording.',
    reset: 'Use the standard wording',
    resetTitle: 'Go back to the standard wording?',
    resetText: 'Your wording of this mail is deleted.',
    preview: 'Preview',
    previewText: 'With sample values.',
  },
})
