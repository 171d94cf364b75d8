import { useQuery } from '@tanstack/react-query'
import { Command } from 'cmdk'
import { ArrowRight, Search, type LucideIcon } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { anyStaff } from '#shared/access.ts'
import { fillPath } from '#shared/api/endpoint.ts'
import { queryKeys } from '../api/query-keys.ts'
import { messageOf } from '../api/send.ts'
import { Modal } from '../components/dialog.tsx'
import { Spinner } from '../components/spinner.tsx'
import { t } from '../messages.ts'
import { useGo } from '../screens/navigation.ts'
import { ancestorsOf, useLinkedScreens, usePortal } from '../screens/portal.ts'
import { useMay, useSession } from '../session.ts'
import { useDebounced } from '../use-debounced.ts'
import { setTheme, themes } from './theme.tsx'

interface Entry {
  key: string
  title: string
  detail?: string | undefined
  icon?: LucideIcon | undefined
  run: () => void
}

function matching(entries: Entry[], text: string): Entry[] {
  const words = text.toLowerCase().split(/\s+/)
  return entries.filter(({ title, detail = '' }) =>
    words.every((word) => `${title} ${detail}`.toLowerCase().includes(word)),
  )
}

function useEntries(text: string): {
  groups: [string, Entry[]][]
  isSearching: boolean
  error: Error | null
} {
  const portal = usePortal()
  const go = useGo()
  const may = useMay()
  const hasAccount = Boolean(useSession()?.accountName)
  const sources = [
    ...(hasAccount ? [portal.search] : []),
    ...(may({ access: anyStaff }) ? [portal.searchCustomers] : []),
  ]
  const settled = useDebounced(text, 150)
  const found = useQuery({
    queryKey: queryKeys.palette(settled),
    queryFn: async () => (await Promise.all(sources.map((find) => find(settled)))).flat(),
    enabled: sources.length > 0 && settled !== '',
  })
  const opening = (path: string): Pick<Entry, 'key' | 'run'> => ({ key: path, run: () => void go(path) })
  // A result takes the icon of the menu link that it is found under.
  const iconAt = (path: string): LucideIcon | undefined =>
    portal.screens.findLast((screen) => screen.icon && path.startsWith(`${screen.path}/`))?.icon

  const screens = useLinkedScreens()
    .filter((screen) => (screen.menu ?? screen.frame) && fillPath(screen.path) === screen.path)
    .map((screen) => ({
      ...screen,
      detail: ancestorsOf(screen, portal).at(-1)?.title,
      ...opening(screen.path),
    }))
  const actions = [
    ...portal.commands
      .filter(may)
      .map((command) => ({ ...command, ...opening(command.path), key: command.title })),
    ...themes.map(({ name, icon }) => ({
      key: name,
      title: t(`theme.${name}`),
      icon,
      run: () => setTheme(name),
    })),
  ]
  // Results for an earlier text would put the wrong thing under Enter.
  const results = (settled === text ? (found.data ?? []) : []).map((result) => ({
    ...result,
    ...opening(result.path),
    icon: iconAt(result.path),
  }))
  return {
    groups: [
      [t('palette.screens'), matching(screens, text)],
      [t('palette.actions'), matching(actions, text)],
      [t('palette.results'), results],
    ],
    isSearching: sources.length > 0 && text !== '' && (settled !== text || found.isFetching),
    error: found.error,
  }
}

export default function CommandPalette({ onClose }: { onClose: () => void }): ReactNode {
  const [text, setText] = useState('')
  const [chosen, setChosen] = useState('')
  const { groups, isSearching, error } = useEntries(text.trim())
  const keys = groups.flatMap(([, entries]) => entries.map(({ key }) => key))
  return (
    <Modal
      label={t('palette.title')}
      onClose={onClose}
      className="mx-auto mt-[8vh] w-full max-w-xl overflow-hidden rounded-xl border bg-raised"
    >
      <Command
        label={t('palette.title')}
        shouldFilter={false}
        loop
        vimBindings={false}
        value={keys.includes(chosen) ? chosen : (keys[0] ?? '')}
        onValueChange={setChosen}
      >
        <div className="flex items-center gap-3 border-b px-4 text-muted">
          {isSearching ? <Spinner /> : <Search />}
          <Command.Input
            value={text}
            onValueChange={setText}
            maxLength={200}
            placeholder={t('palette.placeholder')}
            className="h-13 min-w-0 grow text-lg text-ink outline-none placeholder:text-muted"
          />
        </div>
        <Command.List className="max-h-[min(26rem,60dvh)] scroll-py-2 overflow-y-auto">
          {groups.map(
            ([heading, entries]) =>
              entries.length > 0 && (
                <Command.Group
                  key={heading}
                  heading={<span className="block px-2.5 py-1.5 text-xs text-muted">{heading}</span>}
                  className="p-1.5"
                >
                  {entries.map(({ key, title, detail, icon: Icon = ArrowRight, run }) => (
                    <Command.Item
                      key={key}
                      value={key}
                      onSelect={() => {
                        onClose()
                        run()
                      }}
                      className="flex h-9 cursor-pointer items-center gap-3 rounded-lg px-2.5 data-[selected=true]:bg-hover"
                    >
                      <Icon className="text-muted" />
                      <span className="truncate">{title}</span>
                      <span className="min-w-0 flex-1 truncate text-right text-sm text-muted">{detail}</span>
                    </Command.Item>
                  ))}
                </Command.Group>
              ),
          )}
        </Command.List>
        <p role="status" className="px-4 py-8 text-center text-muted empty:p-0">
          {error && messageOf(error)}
          {!error && keys.length === 0 && t(isSearching ? 'palette.searching' : 'palette.nothing', { text })}
        </p>
        <p className="border-t bg-subtle px-4 py-2 text-xs text-muted max-sm:hidden">{t('palette.hint')}</p>
      </Command>
    </Modal>
  )
}
