import { FileArchive, Trash2, Upload } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { upload } from '#ui/api/upload.ts'
import { IconButton } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { FileButton } from '#ui/components/file-button.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { formatBytes, formatDate } from '#ui/format.ts'
import { archiveDays, listArchives, removeArchive, uploadArchive, type Archive } from '../cpanel-calls.ts'
import { CpanelForm } from './cpanel-form.tsx'
import { t } from './cpanel-messages.ts'

const newest = { query: { pageSize: 250 } }

export default function CpanelScreen(): ReactNode {
  const { items } = useData(listArchives, newest)
  const [doomed, setDoomed] = useState<Archive>()
  const uploading = (
    <FileButton icon={Upload} onFile={(file) => upload(uploadArchive, file)}>
      {t('upload')}
    </FileButton>
  )
  return (
    <>
      <PageHeader title={t('title')} description={t('text')} />
      <div className="grid grid-cols-1 items-start gap-5 xl:grid-cols-2">
        <Card title={t('archives')} action={uploading} flush>
          {items.length === 0 ? (
            <EmptyState icon={FileArchive} title={t('empty')} text={t('emptyText', { days: archiveDays })} />
          ) : (
            <Rows>
              {items.map((archive) => (
                <Row
                  key={archive.id}
                  title={archive.name}
                  detail={t('kept', {
                    size: formatBytes(archive.bytes),
                    date: formatDate(archive.expires_at),
                  })}
                >
                  <IconButton icon={Trash2} label={t('remove', archive)} onClick={() => setDoomed(archive)} />
                </Row>
              ))}
            </Rows>
          )}
        </Card>
        <Card title={t('import')}>
          <CpanelForm archives={items} />
        </Card>
      </div>
      {doomed && (
        <Confirm
          title={t('removeTitle')}
          description={t('removeText', doomed)}
          confirmLabel={t('removeLabel')}
          onConfirm={() => change(removeArchive, { params: { id: doomed.id } })}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </>
  )
}

CpanelScreen.prefetch = () => prefetch(listArchives, newest)
