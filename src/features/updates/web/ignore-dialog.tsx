import { useRef, type PointerEvent, type ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import { Dialog } from '#ui/components/dialog.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { boxField, type Box, type Regression } from '../contract.ts'
import { t } from './messages.ts'
import { Pictures } from './pictures.tsx'

const sides = ['left', 'top', 'width', 'height'] as const

interface Props {
  regression: Regression
  onSave: (box: Box) => Promise<unknown>
  onClose: () => void
}

export function IgnoreDialog({ regression, onSave, onClose }: Props): ReactNode {
  const form = useForm(boxField, { left: '0', top: '0', width: '100', height: '100' })
  const box = boxField.safeParse(useWatch({ control: form.control })).data
  const start = useRef<{ x: number; y: number }>(undefined)

  function pixelAt({ currentTarget, clientX, clientY }: PointerEvent): { x: number; y: number } {
    const frame = currentTarget.getBoundingClientRect()
    const scaled = (offset: number, most: number): number =>
      Math.min(Math.max(Math.round((offset * regression.width) / frame.width), 0), most)
    return {
      x: scaled(clientX - frame.left, regression.width),
      y: scaled(clientY - frame.top, regression.height),
    }
  }
  function begin(event: PointerEvent): void {
    event.currentTarget.setPointerCapture(event.pointerId)
    start.current = pixelAt(event)
  }
  function drag(event: PointerEvent): void {
    if (!start.current || !event.currentTarget.hasPointerCapture(event.pointerId)) return
    const [from, to] = [start.current, pixelAt(event)]
    const drawn = {
      left: Math.min(from.x, to.x),
      top: Math.min(from.y, to.y),
      width: Math.abs(to.x - from.x) || 1,
      height: Math.abs(to.y - from.y) || 1,
    }
    for (const side of sides) form.setValue(side, String(drawn[side]), { shouldValidate: true })
  }

  return (
    <Dialog title={t('ignore')} description={t('ignoreText')} onClose={onClose} wide>
      <Form form={form} guarded={false} onSubmit={(values) => onSave(values).then(onClose)}>
        <Pictures
          regression={regression}
          view="difference"
          boxes={box ? [box] : []}
          className="cursor-crosshair"
          onPointerDown={begin}
          onPointerMove={drag}
        />
        <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
          {sides.map((side) => (
            <TextField key={side} form={form} name={side} label={t(`box.${side}`)} inputMode="numeric" />
          ))}
        </div>
        <FormActions submit={t('ignoreSubmit')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}
