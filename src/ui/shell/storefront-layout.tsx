import type { ReactNode } from 'react'
import { isLanguage, languages, reader } from '#shared/language.ts'
import { ButtonLink } from '../components/button.tsx'
import { Link } from '../components/link.tsx'
import { switchLanguage } from '../language.ts'
import { t } from '../messages.ts'
import { usePortal } from '../screens/portal.ts'
import { useSession } from '../session.ts'
import { BrandName, LegalLinks } from './brand.tsx'
import { ThemeSwitch } from './theme.tsx'

const row = 'mx-auto flex w-full max-w-6xl items-center px-4 sm:px-8'
const quiet = 'hover:text-ink'

export function StorefrontLayout({ children }: { children: ReactNode }): ReactNode {
  const { brand } = usePortal()
  const session = useSession()
  const otherBrands = brand.demo?.brands.filter(({ name }) => name !== brand.name)
  // A user chooses in their profile.
  const otherLanguages = Object.keys(session ? {} : languages)
    .filter(isLanguage)
    .filter((code) => code !== reader().language)
  return (
    <div className="flex min-h-dvh flex-col glow">
      <header className={`${row} h-16 gap-2`}>
        <Link to="/" className="mr-auto min-w-0 rounded-lg">
          <BrandName />
        </Link>
        <ButtonLink to="/shop" variant="ghost" className="max-sm:hidden">
          {t('shell.shop')}
        </ButtonLink>
        <ButtonLink to={session ? '/' : '/login'}>{t(session ? 'shell.portal' : 'shell.signIn')}</ButtonLink>
      </header>
      {children}
      <footer className={`${row} flex-wrap gap-x-5 gap-y-3 py-6 text-sm text-muted`}>
        <LegalLinks className={quiet} />
        <a href={`mailto:${brand.support_email}`} className={quiet}>
          {t('shell.support')}
        </a>
        <Link to="/privacy-choices" className={quiet}>
          {t('shell.privacy')}
        </Link>
        <span className="grow" />
        {brand.demo && (
          <Link to="/sandbox/outbox" className={quiet}>
            {t('shell.outbox')}
          </Link>
        )}
        {otherBrands?.map(({ name, url }) => (
          <a key={url} href={url} className={quiet}>
            {t('shell.otherBrand', { name })}
          </a>
        ))}
        {otherLanguages.map((code) => (
          <button key={code} type="button" lang={code} className={quiet} onClick={() => switchLanguage(code)}>
            {languages[code].name}
          </button>
        ))}
        <ThemeSwitch />
      </footer>
    </div>
  )
}
