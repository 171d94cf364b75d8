import cronstrue from 'cronstrue/i18n.js'
import { nextRuns } from '#shared/cron.ts'
import { presets, type Reading, type WrittenSchedule } from '../contract.ts'

const field = /^(\*|(\d+|[a-z]{3})(-(\d+|[a-z]{3}))?)(\/\d+)?$/

function scheduleOf({ frequency, minute, hour, day, month, dayofweek }: WrittenSchedule): string {
  const parts = [minute, hour, day, month, dayofweek]
  const isByField = parts.some(Boolean) && (!frequency || frequency === 'custom')
  const written = isByField
    ? parts.map((part) => part?.replace(/\s/g, '') || '*').join(' ')
    : (frequency ?? '')
  const text = written.trim().toLowerCase().replace(/\s+/g, ' ').replace(/ ?, ?/g, ',')
  const name = text.replace(/^@/, '').replace('annually', 'yearly').replace('midnight', 'daily')
  return presets.find((preset) => preset.frequency === name)?.schedule ?? text
}

/** What a schedule means, or as text, what is wrong with it. */
export function readSchedule(written: WrittenSchedule, now: Date, locale = 'en'): Reading | string {
  const schedule = scheduleOf(written)
  const parts = schedule.split(' ')
  if (parts.length !== 5) return 'Give five fields: minute, hour, day of the month, month and day of the week'
  const odd = parts.flatMap((part) => part.split(',')).find((item) => !field.test(item))
  if (odd !== undefined) return `“${odd}” is not a number, a range like 1-5, a step like */10, or *`
  const [minute = '', hour = '', day = '', month = '', dayofweek = ''] = parts
  try {
    const next_runs = nextRuns(schedule, now, 3).map((time) => time.toISOString())
    const description = cronstrue.toString(schedule, { use24HourTimeFormat: true, locale })
    return { schedule, minute, hour, day, month, dayofweek, next_runs, description }
  } catch (error) {
    return `This schedule can never run (${error instanceof Error ? error.message : String(error)})`
  }
}
