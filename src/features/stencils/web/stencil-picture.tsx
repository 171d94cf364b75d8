import { useQuery } from '@tanstack/react-query'
import { Stamp } from 'lucide-react'
import type { ReactNode } from 'react'
import { fetchDataUrl } from '#ui/api/download.ts'
import { Avatar } from '#ui/components/avatar.tsx'
import type { Stencil } from '../contract.ts'

export function StencilPicture({ stencil: { name, screenshot_url: url } }: { stencil: Stencil }): ReactNode {
  const { data } = useQuery({
    queryKey: ['stencil-picture', url],
    queryFn: () => fetchDataUrl(url ?? ''),
    enabled: url !== null,
    staleTime: 'static',
  })
  if (!data) return <Avatar name={name} icon={Stamp} />
  return (
    <img src={data} alt="" className="my-1 aspect-8/5 w-16 shrink-0 rounded border object-cover @xl:w-32" />
  )
}
