import { CircleCheck, RotateCw } from 'lucide-react'
import type { ReactNode } from 'react'
import { customerScreenPath } from '#features/customers/contract.ts'
import { change } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Alert } from '#ui/components/alert.tsx'
import { Button, ButtonLink } from '#ui/components/button.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { TaskSteps } from '#ui/components/task-steps.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { formatTime } from '#ui/format.ts'
import { useOpenForm } from '#ui/screens/open-form.ts'
import type { Visit } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { dismissTask, listFailedTasks, retryTask, type FailedTask } from '../contract.ts'
import { t } from './messages.ts'

function TaskDialog({ task, onClose }: { task: FailedTask; onClose: () => void }): ReactNode {
  const { uuid, error, fault, obstacle } = task
  return (
    <Dialog title={task.title} description={task.client_name} onClose={onClose}>
      <div className="flex flex-col gap-4">
        <TaskSteps task={task} />
        {error && (
          <Alert tone="danger" title={t('told')}>
            {error.message}
          </Alert>
        )}
        {fault && (
          <Alert tone="warning" title={t('fault')}>
            <code className="wrap-anywhere">{fault}</code>
          </Alert>
        )}
        {obstacle && (
          <Alert tone="info" title={t('noRetry')}>
            {obstacle}
          </Alert>
        )}
        <div className="flex flex-wrap justify-end gap-2">
          <ButtonLink to={customerScreenPath(task.client_id)}>{t('customer')}</ButtonLink>
          <ActionButton action={() => change(dismissTask, { params: { uuid } }).then(onClose)}>
            {t('dismiss')}
          </ActionButton>
        </div>
      </div>
    </Dialog>
  )
}

function TaskActions({ task }: { task: FailedTask }): ReactNode {
  const { value, open, close } = useOpenForm('task')
  const { uuid } = task
  return (
    <div className="flex justify-end gap-2">
      <ActionButton
        size="small"
        icon={RotateCw}
        disabledReason={task.obstacle ?? undefined}
        action={() => change(retryTask, { params: { uuid } }).then(() => toast(t('retrying')))}
      >
        {t('retry')}
      </ActionButton>
      <Button size="small" onClick={() => open(uuid)}>
        {t('details')}
      </Button>
      {value === uuid && <TaskDialog task={task} onClose={close} />}
    </div>
  )
}

const tasks = defineList({
  endpoint: listFailedTasks,
  label: t('tasks'),
  rowKey: ({ uuid }) => uuid,
  search: { field: 'match[text]', label: t('search') },
  columns: [
    {
      title: t('task'),
      cell: (task) => (
        <Identity title={`${task.title} · ${task.client_name}`} detail={task.fault ?? task.error?.message} />
      ),
    },
    { title: t('when'), from: 'medium', cell: (task) => formatTime(task.updated_at) },
    { title: t('actions'), hideTitle: true, cell: (task) => <TaskActions task={task} /> },
  ],
})

export default function TasksScreen(): ReactNode {
  return (
    <DataTable
      list={tasks}
      empty={<EmptyState icon={CircleCheck} title={t('noTasks')} text={t('noTasksText')} />}
    />
  )
}

TasksScreen.prefetch = ({ search }: Visit) => prefetchList(tasks, search)
