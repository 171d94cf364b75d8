import { useQuery } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { listTasks } from '#features/tasks/contract.ts'
import { recentTasks } from '#features/tasks/web/index.ts'
import type { Task } from '#shared/api/live.ts'
import { isUnderWay, useLiveTask } from '#ui/api/live.ts'
import { queryFor } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { TaskSteps } from '#ui/components/task-steps.tsx'
import { stored } from '#ui/storage.ts'
import { t } from './messages.ts'

const dismissed = stored('dismissed-task')

function Work({ task: fetched, isLatest }: { task: Task; isLatest: boolean }): ReactNode {
  const task = useLiveTask(fetched)
  const [isDismissed, setDismissed] = useState(dismissed.read() === task.uuid)
  if (isUnderWay(task)) {
    // A single quick step would only make the page jump.
    if (task.action === 'sites.change' && !task.error) return null
    return (
      <Card title={task.title}>
        <TaskSteps task={task} />
      </Card>
    )
  }
  if (task.status !== 'failed' || !isLatest || isDismissed) return null
  const dismiss = (): void => {
    dismissed.write(task.uuid)
    setDismissed(true)
  }
  return (
    <Alert
      tone="danger"
      title={t('work.failed', { title: task.title })}
      action={
        <Button size="small" onClick={dismiss}>
          {t('work.dismiss')}
        </Button>
      }
    >
      {task.error?.message}
    </Alert>
  )
}

/** What is being done to a site, or to any of a service's, step by step, or why the last thing failed. */
export function SiteWork({ siteId, serviceId }: { siteId?: number; serviceId?: number }): ReactNode {
  const { data } = useQuery(queryFor(listTasks, recentTasks(siteId, serviceId)))
  return data?.items.map((task, index) => <Work key={task.uuid} task={task} isLatest={index === 0} />)
}
