import { useQuery } from '@tanstack/react-query'
import { useState, type ComponentProps, type ReactNode } from 'react'
import { fetchDataUrl } from '#ui/api/download.ts'
import { Alert } from '#ui/components/alert.tsx'
import type { Box, Regression } from '../contract.ts'
import { t } from './messages.ts'

export const views = ['slider', 'difference'] as const

function Layer({ url, alt }: { url: string; alt: string }): ReactNode {
  const { data, isError } = useQuery({
    queryKey: ['regression-picture', url],
    queryFn: () => fetchDataUrl(url),
    staleTime: 'static',
  })
  if (isError) return <Alert tone="danger">{t('noPicture')}</Alert>
  return data && <img src={data} alt={alt} draggable={false} className="absolute top-0 left-0 w-full" />
}

interface Props extends Pick<ComponentProps<'div'>, 'onPointerDown' | 'onPointerMove' | 'className'> {
  regression: Regression
  view: (typeof views)[number]
  boxes: Box[]
}

export function Pictures({ regression, view, boxes, className = '', ...pointer }: Props): ReactNode {
  const { path, width, height, images } = regression
  const [split, setSplit] = useState(50)
  const share = (part: number, whole: number): string => `${(part / whole) * 100}%`
  const slider = {
    type: 'range',
    value: split,
    onChange: (event) => setSplit(event.target.valueAsNumber),
  } satisfies ComponentProps<'input'>
  return (
    <div className="mx-auto flex w-full flex-col gap-2" style={{ maxWidth: width }}>
      {view === 'slider' && (
        <div className="flex items-center gap-3 text-sm text-muted">
          {t('before')}
          <input {...slider} aria-label={t('slider')} className="h-6 min-w-0 flex-1 accent-accent" />
          {t('after')}
        </div>
      )}
      <div
        {...pointer}
        className={`relative overflow-hidden rounded-lg border bg-hover select-none ${className}`}
        style={{ aspectRatio: `${width} / ${height}` }}
      >
        <div className={view === 'difference' ? 'opacity-50' : undefined}>
          <Layer url={images.after} alt={t('afterAlt', { path })} />
        </div>
        {view === 'difference' ? (
          images.difference && <Layer url={images.difference} alt={t('view.difference')} />
        ) : (
          <>
            <div className="absolute inset-0 bg-hover" style={{ clipPath: `inset(0 ${100 - split}% 0 0)` }}>
              <Layer url={images.before} alt={t('beforeAlt', { path })} />
            </div>
            <div className="absolute inset-y-0 w-0.5 bg-accent" style={{ left: `${split}%` }} />
            <input
              {...slider}
              aria-hidden
              tabIndex={-1}
              className="absolute inset-0 size-full cursor-ew-resize touch-pan-y opacity-0"
            />
          </>
        )}
        {boxes.map((box, index) => (
          <div
            key={index}
            className="pointer-events-none absolute border-2 border-dashed border-accent bg-accent/25"
            style={{
              left: share(box.left, width),
              top: share(box.top, height),
              width: share(box.width, width),
              height: share(box.height, height),
            }}
          />
        ))}
      </div>
    </div>
  )
}
