import type { CompiledQuery, DatabaseConnection, Driver, QueryResult, TransactionSettings } from 'kysely'
import type pg from 'pg'
import { beginStatement, isStalePlan } from './database.ts'

/** Each takes some hundred kilobytes on each of the server's connections. */
const mostPrepared = 200
const usesBeforePreparing = 10

/**
 * Names the queries that come often, so that the server plans them once. Planning takes longer than running
 * for most of the portal's reads.
 */
class Statements {
  private readonly uses = new Map<string, number>()
  private readonly names = new Map<string, string>()
  private named = 0

  nameOf(text: string): string | undefined {
    const known = this.names.get(text)
    if (known !== undefined || this.names.size >= mostPrepared) return known
    const uses = (this.uses.get(text) ?? 0) + 1
    if (this.uses.size > 10 * mostPrepared) this.uses.clear()
    this.uses.set(text, uses)
    if (uses >= usesBeforePreparing) this.names.set(text, `porthole_${++this.named}`)
    return this.names.get(text)
  }

  forget(): void {
    this.names.clear()
  }
}

class ServerConnection implements DatabaseConnection {
  /** Goes with the next statement, to save a round trip. */
  private begin: string | undefined
  private isWriting = false
  private isBroken = false

  constructor(
    private readonly client: pg.PoolClient,
    private readonly statements: Statements,
  ) {}

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const { begin } = this
    this.begin = undefined
    if (begin && parameters.length > 0) await this.client.query(begin)
    // A transaction that writes may fill a table, and a plan made while it was empty would then be very slow.
    const mayPrepare = !this.isWriting && parameters.length > 0 && /^\s*select/.test(sql)
    const results = await this.client
      .query<Row & pg.QueryResultRow>({
        text: begin && parameters.length === 0 ? `${begin}; ${sql}` : sql,
        values: [...parameters],
        name: mayPrepare ? this.statements.nameOf(sql) : undefined,
      })
      .catch((error: unknown) => {
        if (isStalePlan(error)) this.statements.forget()
        throw error
      })
    // Several statements give several results.
    const { rows = [], rowCount } = [results].flat().at(-1) ?? {}
    return { rows, numAffectedRows: BigInt(rowCount ?? 0) }
  }

  streamQuery(): never {
    throw new Error('Read in batches.')
  }

  start(settings: TransactionSettings): void {
    this.begin = beginStatement(settings)
    this.isWriting = settings.accessMode !== 'read only'
  }

  async end(verb: 'commit' | 'rollback'): Promise<void> {
    const hasBegun = this.begin === undefined
    this.begin = undefined
    this.isWriting = false
    if (!hasBegun) return
    this.isBroken = true
    const { command } = await this.client.query(verb)
    this.isBroken = false
    // PostgreSQL answers so, and with no error, when a statement's failure was swallowed.
    if (verb === 'commit' && command === 'ROLLBACK')
      throw new Error('The transaction had failed, and was rolled back')
  }

  release(): void {
    this.client.release(this.isBroken)
  }
}

export class ServerDriver implements Driver {
  private readonly statements = new Statements()

  constructor(private readonly pool: pg.Pool) {}

  init(): Promise<void> {
    return Promise.resolve()
  }

  async acquireConnection(): Promise<ServerConnection> {
    return new ServerConnection(await this.pool.connect(), this.statements)
  }

  beginTransaction(connection: ServerConnection, settings: TransactionSettings): Promise<void> {
    return Promise.resolve(connection.start(settings))
  }

  commitTransaction(connection: ServerConnection): Promise<void> {
    return connection.end('commit')
  }

  rollbackTransaction(connection: ServerConnection): Promise<void> {
    return connection.end('rollback')
  }

  releaseConnection(connection: ServerConnection): Promise<void> {
    return Promise.resolve(connection.release())
  }

  destroy(): Promise<void> {
    return this.pool.end()
  }
}
