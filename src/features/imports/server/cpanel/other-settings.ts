import { t } from './messages.ts'
import type { Move } from './move.ts'
import { linesOf, namesIn } from './survey.ts'

const reasons = [
  ['mm/', 'list'],
  ['apache_tls/', 'certificate'],
  ['psql/', 'postgres'],
  ['homedir/.autorespond/', 'responder'],
  ['homedir/etc/', 'filter'],
] as const

/** Names what an account can have and an import never brings. */
export function noteOtherSettings({ survey, account, tally }: Move): void {
  const leaveOut = (item: string, reason: string): void => tally.leaveOut('settings', item, reason)
  for (const path of survey.others)
    for (const [start, reason] of reasons) if (path.startsWith(start)) leaveOut(path, t(reason))
  for (const path of namesIn(survey, /^(vf\/.+)$/))
    if (linesOf(survey, path).some(({ text }) => /^(deliver|save|pipe|fail)\b/.test(text)))
      leaveOut(path, t('filter'))
  for (const path of namesIn(survey, /^(vad\/.+)$/))
    if (linesOf(survey, path).length > 0) leaveOut(path, t('domainForwarder'))
  for (const { text } of linesOf(survey, 'proftpdpasswd')) {
    const [name = ''] = text.split(':')
    if (![account.user, `${account.user}_logs`, 'ftp', 'anonymous'].includes(name)) leaveOut(name, t('ftp'))
  }
}
