import { FileUp } from 'lucide-react'
import type { ReactNode } from 'react'
import { ApiError } from '#shared/api/errors.ts'
import { mostTextBytes } from '#shared/safe-harbor.ts'
import { FileButton } from '#ui/components/file-button.tsx'
import { t } from './messages.ts'

export function ReadFileButton({ onText }: { onText: (text: string) => void }): ReactNode {
  const read = async (file: File): Promise<void> => {
    if (file.size > mostTextBytes) throw new ApiError(413, 'too_large', t('tooLarge'))
    onText(await file.text())
  }
  return (
    <FileButton size="small" className="self-start" icon={FileUp} single onFile={read}>
      {t('readFile')}
    </FileButton>
  )
}
