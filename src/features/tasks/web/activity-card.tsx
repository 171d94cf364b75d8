import type { ReactNode } from 'react'
import type { Task } from '#shared/api/live.ts'
import type { Input } from '#ui/api/call.ts'
import { isUnderWay, useLiveTask } from '#ui/api/live.ts'
import { useData } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { StepMark } from '#ui/components/task-steps.tsx'
import { formatTime } from '#ui/format.ts'
import { listTasks } from '../contract.ts'
import { t } from './messages.ts'

/** The input of `listTasks` that the card reads, for a screen's prefetch. */
export function recentTasks(siteId?: number, serviceId?: number): Input<typeof listTasks> {
  return { query: { pageSize: 5, 'filter[site_id]': siteId, 'filter[service_id]': serviceId } }
}

function progressOf(task: Task): string {
  const index = task.steps.findIndex((step) => step.status !== 'succeeded')
  const step = task.steps[index]
  if (!isUnderWay(task) || !step) return formatTime(task.created_at)
  return t('step', { number: index + 1, total: task.steps.length, title: step.title })
}

function Entry({ task: fetched }: { task: Task }): ReactNode {
  const task = useLiveTask(fetched)
  return (
    <li className="group relative flex gap-3 pb-4 last:pb-0">
      <span className="absolute top-7 bottom-1 left-3 w-px bg-line group-last:hidden" />
      <StepMark status={task.status} />
      <div className="min-w-0 text-xs/4.5 text-muted">
        <p className="text-sm/6 font-medium text-ink">{task.title}</p>
        {task.error && <p>{task.error.message}</p>}
        <p>{progressOf(task)}</p>
      </div>
    </li>
  )
}

/** The latest work on the account, a site or a service, with what is running shown live. */
export function ActivityCard({ siteId, serviceId }: { siteId?: number; serviceId?: number }): ReactNode {
  const { items } = useData(listTasks, recentTasks(siteId, serviceId))
  if (items.length === 0) return null
  return (
    <Card title={t('activity')}>
      <ol>
        {items.map((task) => (
          <Entry key={task.uuid} task={task} />
        ))}
      </ol>
    </Card>
  )
}
