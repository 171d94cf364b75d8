import type { ReactNode } from 'react'
import { listBrands } from '#features/brands/web/index.ts'
import { languages } from '#shared/language.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { Badge } from '#ui/components/badge.tsx'
import { Card } from '#ui/components/card.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { Select } from '#ui/components/select.tsx'
import { useSetSearch } from '#ui/screens/navigation.ts'
import type { Place, Search, Visit } from '#ui/screens/screen.ts'
import { listMailTemplates } from '../contract.ts'
import { t } from './messages.ts'
import { wantedIn } from './wanted-language.ts'

function chosenId(brands: { id: number }[], search: Search): number {
  return (brands.find(({ id }) => String(id) === search.brand) ?? brands[0])?.id ?? 0
}

export default function TemplatesScreen({ search }: Place): ReactNode {
  const setSearch = useSetSearch()
  const brands = useData(listBrands)
  const id = chosenId(brands, search)
  const query = wantedIn(search)
  const templates = useData(listMailTemplates, { params: { id }, query })
  const brandChoice = brands.length > 1 && (
    <Select
      aria-label={t('brand')}
      value={String(id)}
      options={brands.map((brand) => ({ value: String(brand.id), label: brand.name }))}
      onChange={({ target }) => setSearch({ brand: target.value })}
    />
  )
  const choices = (
    <>
      {brandChoice}
      <Select
        aria-label={t('language')}
        value={query.language}
        options={Object.entries(languages).map(([value, { name }]) => ({ value, label: name }))}
        onChange={({ target }) => setSearch({ language: target.value })}
      />
    </>
  )
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} actions={choices} />
      <div className="gap-6 @3xl:columns-2">
        {[...new Set(templates.map(({ area }) => area))].map((area) => (
          <Card key={area} title={area} className="mb-6 break-inside-avoid" flush>
            <Rows>
              {templates
                .filter((template) => template.area === area)
                .map(({ name, title, subject, is_changed }) => (
                  <Row
                    key={name}
                    title={title}
                    detail={subject}
                    to={`/staff/mail-templates/${id}/${name}?language=${query.language}`}
                  >
                    {is_changed && <Badge tone="accent">{t('changed')}</Badge>}
                  </Row>
                ))}
            </Rows>
          </Card>
        ))}
      </div>
    </>
  )
}

TemplatesScreen.prefetch = async ({ search }: Visit) =>
  prefetch(listMailTemplates, {
    params: { id: chosenId(await prefetch(listBrands), search) },
    query: wantedIn(search),
  })
