import { call } from '#ui/api/call.ts'
import type { Found } from '#ui/screens/portal.ts'
import { customerScreenPath, listCustomers } from '../contract.ts'

export async function quickSearch(text: string): Promise<Found[]> {
  const { items } = await call(listCustomers, { query: { 'match[text]': text, pageSize: 8 } })
  return items.map(({ id, name, email, matched }) => ({
    kind: 'customer',
    title: name,
    detail: (matched === name ? email : matched) ?? '',
    path: customerScreenPath(id),
  }))
}
