import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('notifications-mail', {
  en: {
    letter: 'Hello {{name}},\n\n{{text}}\n\n{{brand}}\n{{url}}\n',
    sampleText: 'The text of each mail stands here.',
  },
})
