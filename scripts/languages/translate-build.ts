import { relative } from 'node:path'
import ts from 'typescript'
import type { Plugin } from 'vite'
import { catalogueFor, readTranslations, type Translations } from './catalogue.ts'
import { findTexts } from './find-texts.ts'

/** The source with each text that has a translation replaced by it. */
export function translateSource(path: string, code: string, translations: Translations): string {
  const places = findTexts(path, code).flatMap(({ id = '', text, literal }) => {
    const translation = translations[id] ?? translations[text]
    return literal && translation ? { literal, translation } : []
  })

  // The values of a template literal may hold texts themselves.
  const rewrite = (from: number, to: number): string => {
    let [result, at] = ['', from]
    for (const { literal, translation } of places) {
      if (literal.getStart() < at || literal.end > to) continue
      result += code.slice(at, literal.getStart()) + expressionFor(literal, translation)
      at = literal.end
    }
    return result + code.slice(at, to)
  }
  const expressionFor = (literal: ts.Node, translation: string): string => {
    if (ts.isJsxAttribute(literal.parent)) return `{${JSON.stringify(translation)}}`
    if (!ts.isTemplateExpression(literal)) return JSON.stringify(translation)
    const parts = translation.split(/\{\{(\d+)(?:, \w+)?\}\}/).map((part, index) => {
      const value = index % 2 === 1 ? literal.templateSpans[Number(part) - 1]?.expression : undefined
      return value ? `(${rewrite(value.getStart(), value.end)})` : JSON.stringify(part)
    })
    return `(${parts.join(' + ')})`
  }
  return rewrite(0, code.length)
}

/** Builds the browser's code in `language`, so that a page loads only the texts that it shows, and in one language. */
export function translateBuild(language: string): Plugin {
  const files = new Map<string, Translations>()
  return {
    name: 'translate-build',
    enforce: 'pre',
    config: () => ({ define: { 'globalThis.portholeLanguage': JSON.stringify(language) } }),
    resolveId: {
      filter: { id: /^\.\.\/locales\/en\.js$/ },
      // zod's own messages.
      handler(id, importer) {
        return this.resolve(id.replace('en.js', `${language}.js`), importer)
      },
    },
    transform: {
      filter: { id: { include: /\.tsx?$/, exclude: /node_modules/ } },
      handler(code, id) {
        const path = relative('.', id).replaceAll('\\', '/')
        const file = catalogueFor(path)
        if (!file) return null
        const translations = files.get(file) ?? readTranslations(language, file)
        files.set(file, translations)
        return { code: translateSource(path, code, translations), map: null }
      },
    },
    transformIndexHtml: (page) => page.replace('<html lang="en">', `<html lang="${language}">`),
  }
}
