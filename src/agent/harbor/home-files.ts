/** A site's files, by their paths from its home. The real host and the sandbox each have their own way to them. */
export interface HomeFiles {
  exists(path: string): Promise<boolean>
  /** Null unless it is a file. */
  read(path: string): Promise<Buffer | null>
  /** Replaces the file in one step and keeps its mode. Null removes it. */
  write(path: string, content: Buffer | null): Promise<void>
  /** Makes the folders that `to` needs. */
  move(from: string, to: string): Promise<void>
}
