import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('api-reference', {
  en: {
    title: 'API reference',
    intro:
      'Everything that the screens do is a call. Send an API token as “Authorization: Bearer”, and bodies as JSON.',
    openApi: 'OpenAPI document',
    search: 'Search calls',
    area: 'Area',
    found_one: '{{count}} call',
    found_other: '{{count}} calls',
    none: 'No call matches',
    noneText: 'Try a word of its summary, its path or its name.',
    access: 'Needs',
    command: 'Command',
    request: 'Request',
    params: 'In the path',
    query: 'In the query',
    body: 'In the body',
    reply: 'In the reply’s data',
    required: 'required',
    list: 'Paged list',
    upload: 'The body is a file',
    download: 'Answers with a file',
    spends_money: 'Takes Idempotency-Key',
    session_only: 'Not for API tokens',
  },
})
