import { useEffect, useState, type ReactNode } from 'react'
import { telephoneLink } from '#shared/contact-fields.ts'
import { Button, ExternalButton } from '#ui/components/button.tsx'
import { track } from '#ui/data-layer.ts'
import { stored } from '#ui/storage.ts'
import { t } from './messages.ts'

const afterMs = 30_000
const invited = stored('chat-invited', 'tab')

interface InvitationProps {
  line: 'sales' | 'support'
  url: string | null
  phone?: string | null
}

/** Appears once in a tab, to someone who has stayed a while. It takes no focus. */
export function Invitation({ line, url, phone }: InvitationProps): ReactNode {
  const [isOpen, setOpen] = useState(false)
  useEffect(() => {
    if (invited.read()) return
    const timer = setTimeout(() => {
      invited.write('yes')
      setOpen(true)
      track('chat', 'invitation displayed', { label: line, nonInteraction: true })
    }, afterMs)
    return () => clearTimeout(timer)
  }, [line])
  if (!isOpen) return null

  const answer = (action: 'accepted' | 'dismissed'): void => {
    track('chat', `invitation ${action}`, { label: line })
    // A link that has left the page is not followed.
    setTimeout(() => setOpen(false))
  }
  return (
    <section
      aria-label={t('invitation')}
      className="fixed bottom-4 left-4 z-30 flex max-w-xs animate-appear flex-col gap-3 rounded-xl border bg-raised p-4 shadow-float print:hidden"
    >
      <p className="font-medium">{t(`text.${line}`)}</p>
      {phone && (
        <a href={telephoneLink(phone)} data-line={line} className="link">
          {t('call', { number: phone })}
        </a>
      )}
      <div className="flex gap-2">
        {url && (
          <ExternalButton href={url} variant="primary" onClick={() => answer('accepted')}>
            {t('accept')}
          </ExternalButton>
        )}
        <Button onClick={() => answer('dismissed')}>{t('dismiss')}</Button>
      </div>
    </section>
  )
}
