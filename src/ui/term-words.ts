import { defineMessages } from '#shared/messages.ts'

const t = defineMessages('ui.terms', {
  en: {
    name1: 'monthly',
    name12: 'yearly',
    name24: 'biennially',
    name36: 'triennially',
    short1: 'mo',
    short12: 'yr',
    short24: '2 yrs',
    short36: '3 yrs',
  },
})

/** For screens. The API's own words for a term are in `shared/terms.ts`, and never change. */
export const termNames = { 1: t('name1'), 12: t('name12'), 24: t('name24'), 36: t('name36') }
export const termAbbreviations = { 1: t('short1'), 12: t('short12'), 24: t('short24'), 36: t('short36') }
