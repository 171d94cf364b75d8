// Brings each language's files in line with the source, and prints what is left to translate.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { checkLanguage, filesOf, findAllTexts, readTranslations, translated, wordsFile } from './catalogue.ts'

const all = findAllTexts()
for (const language of translated) {
  const before = new Map(filesOf(language).map((file) => [file, readTranslations(language, file)]))
  // A text that moved, or that another feature has too, keeps its translation. The server's files come last, and win.
  const anywhere = new Map(
    [...before.keys()]
      .filter((file) => file !== wordsFile)
      .sort()
      .flatMap((file) => Object.entries(before.get(file) ?? {}))
      .filter(([, translation]) => translation !== ''),
  )
  for (const file of before.keys())
    if (!all.has(file) && file !== wordsFile) rmSync(`languages/${language}/${file}`)
  for (const [file, found] of all) {
    const own = before.get(file) ?? {}
    const entries = found.flatMap(({ id = '', text }): [string, string | undefined][] => [
      [text, [own[text], anywhere.get(text)].find(Boolean) ?? ''],
      [id, own[id]],
    ])
    const path = `languages/${language}/${file}`
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`)
  }
  for (const fault of checkLanguage(language, all)) {
    console.log(fault)
    process.exitCode = 1
  }
}
