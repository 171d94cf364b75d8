import { create } from 'xmlbuilder2'

export interface Markup {
  markup: string
}
type Part = Markup | string | number | false | undefined | readonly Part[]

function write(part: Part): string {
  if (part === false || part === undefined) return ''
  if (typeof part === 'object') return 'markup' in part ? part.markup : part.map(write).join('')
  // XML 1.0 has no way to write the first kind.
  return String(part)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}

/**
 * Text that is put in stays text. The library's writer is not used, since it lets `&amp;` in an auth code
 * through as an entity.
 */
export function xml(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  const markup = literals.map((literal, index) => literal.replace(/\n\s*/g, '') + write(parts[index]))
  return { markup: markup.join('') }
}

export interface Element {
  /** Without its prefix, which each server chooses for itself. */
  name: string
  text: string
  children: Element[]
  attribute(name: string): string
}

type Node = ReturnType<typeof create>

function toElement(from: Node): Element {
  const { node } = from
  return {
    name: node.nodeName.replace(/^.*:/, ''),
    text: (node.textContent ?? '').trim(),
    children: from.filter((child) => 'localName' in child.node).map(toElement),
    attribute(name) {
      const read: unknown = Reflect.get(node, 'getAttribute')
      const value: unknown = typeof read === 'function' && Reflect.apply(read, node, [name])
      return typeof value === 'string' ? value : ''
    },
  }
}

export const parseXml = (text: string): Element => toElement(create(text.trim()).root())

/** At any depth. */
export function findAll(parent: Element | undefined, name: string): Element[] {
  return (parent?.children ?? []).flatMap((child) => (child.name === name ? [child] : findAll(child, name)))
}

export const textOf = (parent: Element | undefined, name: string): string =>
  findAll(parent, name)[0]?.text ?? ''
