import { MapPin } from 'lucide-react'
import type { ReactNode } from 'react'
import { countryName } from '#shared/countries.ts'
import { Badge } from '#ui/components/badge.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { EditableTable } from '#ui/table/editable-table.tsx'
import { LocationDialog, prefetchLocations, useLocations } from './location-field.tsx'
import { t } from './messages.ts'

export default function LocationsScreen(): ReactNode {
  return (
    <EditableTable
      title={t('locations')}
      description={t('locationsText')}
      addLabel={t('addLocation')}
      rows={useLocations()}
      nameOf={(row) => row.location}
      empty={<EmptyState icon={MapPin} title={t('noLocations')} text={t('noLocationsText')} />}
      editor={(location, onClose) => <LocationDialog {...{ location, onClose }} />}
      columns={[
        { title: t('location'), cell: (row) => <Identity title={row.location} detail={row.location_code} /> },
        { title: t('country'), from: 'medium', cell: (row) => countryName(row.country) },
        {
          title: t('room'),
          from: 'small',
          cell: (row) => (
            <Badge tone={row.is_available ? 'success' : 'neutral'}>
              {t(row.is_available ? 'hasRoom' : 'noRoom')}
            </Badge>
          ),
        },
      ]}
    />
  )
}

LocationsScreen.prefetch = prefetchLocations
