import 'reflect-metadata'
import { SubjectAlternativeNameExtension, type Extension, type Name } from '@peculiar/x509'
import { invalid } from '#shared/api/errors.ts'
import { namesCover } from '#shared/domain-name.ts'
import { readCertificateName } from '../../contract.ts'

export interface Names {
  common_name: string
  alt_names: string[]
}

/** `listed` are the alternative names, which alone count in browsers. `common` is the subject's, if it is a domain. */
export function namesIn(
  holder: { subjectName: Name; extensions: Extension[] },
  field: string,
): { listed: string[]; common: string | undefined; first: string } {
  const extension = holder.extensions.find((one) => one instanceof SubjectAlternativeNameExtension)
  const values = (extension?.names.items ?? []).filter(({ type }) => type === 'dns')
  const listed = [...new Set(values.flatMap(({ value }) => readCertificateName(value) ?? []))]
  const common = readCertificateName(holder.subjectName.getField('CN')[0] ?? '')
  const first = common ?? listed[0]
  if (!first) throw invalid({ [field]: 'It names no domain' })
  return { listed, common, first }
}

/** Let's Encrypt refuses a name beside a wildcard that covers it. */
export function withoutRedundant(names: readonly string[]): string[] {
  const wildcards = names.filter((name) => name.startsWith('*.'))
  return [...new Set(names)].filter((name) => wildcards.includes(name) || !namesCover(wildcards, name))
}
