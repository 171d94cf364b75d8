import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { CopyButton } from '#ui/components/copy.tsx'
import { saveFile } from '#ui/api/download.ts'
import { t } from './messages.ts'

export function PemCard({
  title,
  text,
  filename,
}: {
  title: string
  text: string
  filename: string
}): ReactNode {
  const save = (): void => saveFile(new File([text], filename, { type: 'application/x-pem-file' }))
  return (
    <Card
      title={title}
      action={
        <span className="flex gap-1">
          <CopyButton label={title} value={text} />
          <IconButton
            icon={Download}
            label={t('downloadOf', { label: title })}
            className="*:size-3.5"
            onClick={save}
          />
        </span>
      }
    >
      <textarea
        readOnly
        rows={6}
        aria-label={title}
        value={text}
        className="block w-full rounded-lg bg-hover p-3 font-mono text-xs"
      />
    </Card>
  )
}
