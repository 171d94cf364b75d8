import ts from 'typescript'

/** An English text in the source. */
export interface Found {
  /** With `{{name}}` for a message's values, and `{{1}}`, `{{2}}` for those of a template literal. */
  text: string
  /** `namespace:key`, for a text in `defineMessages`. */
  id?: string
  /** Where it is written. A text that the server puts together at run time has no such place. */
  literal?: ts.StringLiteralLike | ts.TemplateExpression
}

/** Starts like a sentence, or with a value that words follow. */
const sentence =
  /^( ?["“]?[A-Z][\w'’-]*[,:]? (.* )?[("“]?([a-z]{2}|\{\{)|["“]?\/?\{\{1\}\}(?!;).* [a-z]{2,}\b|[A-Z][a-z]+( [A-Z]\w+)+$)/s
const sqlPart = /\border by\b|\(select /
const singleWord = /^[A-Z][a-z]+$/
/** Properties and calls in which one word is a text too. */
const wordHolders = /^(title|label|error|message|min|max|refine|numbered)$/
/** Properties and calls whose strings are for programs, logs and the API's reference. */
const notForUsers =
  /^(summary|meta|describe|Error|TypeError|StartupError|log\.\w+|className|clsx|startsWith|endsWith|includes|default|where)$/
/** Hosts and outside systems speak to users only by refusing or declining. */
const refusalsOnly = /^src\/(agent|adapters)\//

function nameOf(node: ts.Node): string {
  if (ts.isPropertyAssignment(node) || ts.isJsxAttribute(node)) return node.name.getText()
  if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return ''
  return /(log\.)?\w+$/.exec(node.expression.getText())?.[0] ?? ''
}

/** The names of the properties and calls that a literal is a part of, innermost first. */
function holdersOf(literal: ts.Node): string[] {
  const names: string[] = []
  for (let node = literal; !ts.isStatement(node) && !ts.isSourceFile(node); node = node.parent) {
    const { parent } = node
    if (!(ts.isCallExpression(parent) && parent.expression === node)) names.push(nameOf(parent))
  }
  return names.filter(Boolean)
}

function textOf(node: ts.StringLiteralLike | ts.TemplateExpression): string {
  if (!ts.isTemplateExpression(node)) return node.text
  return node.head.text + node.templateSpans.map((span, at) => `{{${at + 1}}}${span.literal.text}`).join('')
}

function isData(node: ts.Node): boolean {
  const { parent } = node
  if (ts.isBinaryExpression(parent)) return /^[=!]==$/.test(parent.operatorToken.getText())
  if (ts.isPropertyAssignment(parent) && parent.name === node) return true
  // Such lists hold the values of a field.
  if (ts.isArrayLiteralExpression(parent))
    return ts.isAsExpression(parent.parent) || nameOf(parent.parent) === 'enum'
  return ts.isTaggedTemplateExpression(parent) || ts.isLiteralTypeNode(parent) || ts.isCaseClause(parent)
}

/** A statement after the comment `// Translated.` holds only texts, however they begin. */
function isMarked(node: ts.Node): boolean {
  const statement = ts.findAncestor(node, ts.isStatement)
  const comments = statement?.getSourceFile().text.slice(statement.pos, statement.getStart())
  return comments?.includes('// Translated.') ?? false
}

function isForUsers(path: string, node: ts.Node, text: string): boolean {
  if (isMarked(node)) return text.includes(' ')
  if (isData(node) || sqlPart.test(text) || !(sentence.test(text) || singleWord.test(text))) return false
  const holders = holdersOf(node)
  if (holders.some((name) => notForUsers.test(name))) return false
  if (refusalsOnly.test(path)) return holders.some((name) => /^(Refusal|refuse\w*|message)$/.test(name))
  return !singleWord.test(text) || wordHolders.test(holders[0] ?? '')
}

function property(object: ts.Node | undefined, name: string): ts.Expression | undefined {
  if (!object || !ts.isObjectLiteralExpression(object)) return undefined
  return object.properties
    .filter(ts.isPropertyAssignment)
    .find((one) => ts.isIdentifier(one.name) && one.name.text === name)?.initializer
}

function plain(node: ts.Node | undefined): string | undefined {
  return node && ts.isStringLiteralLike(node) ? node.text : undefined
}

function calleeOf({ expression }: ts.CallExpression): string {
  return ts.isIdentifier(expression) ? expression.text : ''
}

function messagesIn(path: string, call: ts.CallExpression): Found[] {
  const [namespace, english] = [plain(call.arguments[0]), property(call.arguments[1], 'en')]
  const unreadable = new Error(`${path}: write the texts of defineMessages in the call, as plain strings`)
  if (!namespace || !english || !ts.isObjectLiteralExpression(english)) throw unreadable
  return english.properties.map((entry) => {
    if (!ts.isPropertyAssignment(entry) || !ts.isStringLiteralLike(entry.initializer)) throw unreadable
    const key = plain(entry.name) ?? entry.name.getText()
    return { text: entry.initializer.text, id: `${namespace}:${key}`, literal: entry.initializer }
  })
}

/** What `notFound` says, and the titles that the activity log makes from calls and from actions' names. */
function composedBy(call: ts.CallExpression): string | undefined {
  const [first, , third] = call.arguments
  switch (calleeOf(call)) {
    case 'notFound':
      return `There is no such ${plain(first) ?? 'item'}.`
    case 'audit':
    case 'auditReferrer': {
      const action = plain(third)?.replace('.', ': ').replace(/[._-]/g, ' ')
      return action?.replace(/^./, (letter) => letter.toUpperCase())
    }
    default:
      return undefined
  }
}

function activityTitle(object: ts.ObjectLiteralExpression): string | undefined {
  const isRead =
    plain(property(object, 'method')) === 'GET' && plain(property(object, 'effect')) !== 'changes'
  const summary =
    isRead || plain(property(object, 'effect')) === 'reads' ? undefined : property(object, 'summary')
  const text = summary && ts.isTemplateExpression(summary) ? textOf(summary) : plain(summary)
  return text?.replace(/\.(\s.*)?$/, '')
}

/** The texts that users may read in a source file, whose `path` starts at `src/`. */
export function findTexts(path: string, code: string): Found[] {
  const found: Found[] = []
  const visit = (node: ts.Node): void => {
    if (ts.isCallExpression(node) && calleeOf(node) === 'defineMessages')
      return void found.push(...messagesIn(path, node))
    if (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node)) {
      const text = textOf(node)
      if (isForUsers(path, node, text)) found.push({ text, literal: node })
    }
    const composed =
      (ts.isCallExpression(node) && composedBy(node)) ||
      (ts.isObjectLiteralExpression(node) && !refusalsOnly.test(path) && activityTitle(node))
    if (composed) found.push({ text: composed })
    ts.forEachChild(node, visit)
  }
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone }
  visit(ts.createSourceFile(path, code, options, true))
  return found
}
