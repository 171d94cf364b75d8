import clsx from 'clsx'
import { Check, Undo2, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Task, TaskStep } from '#shared/api/live.ts'
import { locale } from '#shared/language.ts'
import { isUnderWay, useLiveTask } from '../api/live.ts'
import { Alert } from './alert.tsx'
import { statusLabel, tones } from './badge.tsx'
import { Spinner } from './spinner.tsx'

const marks: Record<TaskStep['status'], [string, ReactNode]> = {
  pending: ['border border-dashed border-line-strong', null],
  running: [tones.accent, <Spinner />],
  succeeded: [tones.success, <Check />],
  failed: [tones.danger, <X />],
  undone: [tones.neutral, <Undo2 />],
}

export function StepMark({ status }: { status: TaskStep['status'] }): ReactNode {
  const [classes, icon] = marks[status]
  return (
    <span
      role="img"
      aria-label={statusLabel(status)}
      className={clsx(
        'grid size-6 shrink-0 place-items-center rounded-full *:size-3.5 *:stroke-[2.25]',
        classes,
      )}
    >
      {icon}
    </span>
  )
}

function duration({ started_at, finished_at }: TaskStep): string | undefined {
  if (!started_at || !finished_at) return undefined
  const seconds = Math.max((Date.parse(finished_at) - Date.parse(started_at)) / 1000, 0.1)
  return seconds.toLocaleString(locale(), { style: 'unit', unit: 'second', maximumFractionDigits: 1 })
}

/** A task's steps, which follow the live stream. */
export function TaskSteps({ task: fetched }: { task: Task }): ReactNode {
  const task = useLiveTask(fetched)
  return (
    <>
      <ol aria-label={task.title}>
        {task.steps.map((step) => (
          <li key={step.name} className="group relative flex gap-3 pb-4 last:pb-0">
            <span className="absolute top-7 bottom-1 left-3 w-px bg-line group-last:hidden" />
            <StepMark status={step.status} />
            <span className={clsx('grow leading-6', step.status === 'pending' && 'text-muted')}>
              {step.title}
            </span>
            <span className="shrink-0 text-xs/6 text-muted tabular-nums">{duration(step)}</span>
          </li>
        ))}
      </ol>
      <p role="status" className="sr-only">
        {task.steps.find((step) => step.status === 'running')?.title}
      </p>
      {isUnderWay(task) && task.error && <Alert tone="warning">{task.error.message}</Alert>}
    </>
  )
}
