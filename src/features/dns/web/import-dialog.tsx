import { useState, type ReactNode } from 'react'
import * as z from 'zod'
import { call } from '#ui/api/call.ts'
import { Dialog } from '#ui/components/dialog.tsx'
import { CheckboxField, TextAreaField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { largestZoneFileBytes, previewImport, type Zone } from '../contract.ts'
import { decodeText } from '#shared/decode-text.ts'
import { ImportReview, type Review } from './import-review.tsx'
import { t } from './messages.ts'

const sourceSchema = z.object({ text: previewImport.body.shape.text, replace: z.boolean() })

export function ImportDialog({ zone, onClose }: { zone: Zone; onClose: () => void }): ReactNode {
  const form = useForm(sourceSchema, { text: '', replace: false })
  const [review, setReview] = useState<Review>()

  const load = async (file: File | undefined): Promise<void> => {
    if (!file) return
    if (file.size > largestZoneFileBytes) return form.setError('text', { message: t('fileTooLarge') })
    form.setValue('text', decodeText(new Uint8Array(await file.arrayBuffer())), {
      shouldDirty: true,
      shouldValidate: true,
    })
  }
  const preview = async ({ text, replace }: z.output<typeof sourceSchema>): Promise<void> => {
    const source = { text, mode: replace ? 'replace' : 'merge' } as const
    setReview({ source, preview: await call(previewImport, { params: { id: zone.id }, body: source }) })
  }

  return (
    <Dialog title={t('importTitle')} description={t('importText')} wide onClose={onClose}>
      {review ? (
        <ImportReview zone={zone} {...review} onBack={() => setReview(undefined)} onDone={onClose} />
      ) : (
        <Form form={form} onSubmit={preview}>
          <input
            type="file"
            aria-label={t('chooseFile')}
            onChange={(event) => void load(event.target.files?.[0])}
            className="w-full rounded-lg text-sm text-muted file:mr-3 file:h-8.5 file:rounded-lg file:border file:border-line-strong file:bg-raised file:px-3 file:font-medium file:text-ink"
          />
          <TextAreaField
            form={form}
            name="text"
            label={t('zoneFile')}
            rows={10}
            mono
            placeholder="www 3600 IN A 192.0.2.10"
          />
          <CheckboxField form={form} name="replace" label={t('replace')} />
          <FormActions submit={t('preview')} onCancel={onClose} />
        </Form>
      )}
    </Dialog>
  )
}
