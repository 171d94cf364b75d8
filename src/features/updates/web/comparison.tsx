import { Images, SquareDashed } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { change, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Button } from '#ui/components/button.tsx'
import { Segments } from '#ui/components/choices.tsx'
import { Select } from '#ui/components/select.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { useRefusal } from '#ui/session.ts'
import { changeUpdateSettings, getUpdateSettings, type Regression } from '../contract.ts'
import { IgnoreDialog } from './ignore-dialog.tsx'
import { t } from './messages.ts'
import { Pictures, views } from './pictures.tsx'

interface Props {
  id: number
  regressions: Regression[]
  /** Pictures are large, so they load only when asked for or up for review. */
  isOpen: boolean
}

export function Comparison({ id, regressions, isOpen }: Props): ReactNode {
  const params = { id }
  const { ignored_regions: all } = useData(getUpdateSettings, { params })
  const [isAsked, setAsked] = useState(false)
  const [chosen, choose] = useState<number>()
  const [view, setView] = useState<(typeof views)[number]>('slider')
  const ignoring = useOpenForm('ignore')
  const refusal = useRefusal(changeUpdateSettings)
  const [worst] = regressions.toSorted((one, other) => other.score - one.score)
  const shown = regressions.find((each) => each.id === chosen) ?? worst
  if (!shown) return null
  if (!isOpen && !isAsked) {
    return (
      <Button size="small" icon={Images} className="self-start" onClick={() => setAsked(true)}>
        {t('show')}
      </Button>
    )
  }
  const regions = all.filter(({ path, screen_width }) => path === shown.path && screen_width === shown.width)
  const save = (kept: typeof all): Promise<unknown> =>
    change(changeUpdateSettings, { params, body: { ignored_regions: kept } })
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <div className="min-w-56 flex-1">
          <Select
            aria-label={t('picture')}
            value={shown.id}
            onChange={(event) => choose(Number(event.target.value))}
            options={regressions.map(({ id: value, path, width, score }) => ({
              value: String(value),
              label: t('pictureOption', { path, width: String(width), score: String(score) }),
            }))}
          />
        </div>
        <Segments
          legend={t('view')}
          choices={views.map((value) => ({ value, title: t(`view.${value}`) }))}
          value={view}
          onChange={setView}
        />
        <Button icon={SquareDashed} disabledReason={refusal} onClick={() => ignoring.open(shown.id)}>
          {t('ignore')}
        </Button>
      </div>
      <Pictures regression={shown} view={view} boxes={regions} />
      {regions.map((region, index) => (
        <div key={index} className="flex items-center justify-between gap-3 text-sm text-muted">
          {t('region', region)}
          <ActionButton
            size="small"
            disabledReason={refusal}
            action={() => save(all.filter((each) => each !== region))}
          >
            {t('unignore')}
          </ActionButton>
        </div>
      ))}
      {ignoring.value === String(shown.id) && (
        <IgnoreDialog
          regression={shown}
          onSave={(box) => save([...all, { ...box, path: shown.path, screen_width: shown.width }])}
          onClose={ignoring.close}
        />
      )}
    </div>
  )
}
