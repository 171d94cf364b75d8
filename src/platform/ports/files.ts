import type { Readable } from 'node:stream'

/** Keeps files under keys that the portal makes: lower-case letters, digits and dashes. Never a user's name. */
export interface FileStore {
  /** All or nothing: when `content` fails, the key holds what it held before. */
  write(key: string, content: AsyncIterable<Uint8Array>): Promise<void>
  /** Rejects when there is no such file. */
  read(key: string): Promise<Readable>
  /** An absent file is no error. */
  remove(key: string): Promise<void>
  /** Every key, in no order. */
  list(): AsyncIterable<string>
}

export const isFileKey = (key: string): boolean => /^[a-z0-9-]{3,200}$/.test(key)

export function requireFileKey(key: string): string {
  if (!isFileKey(key)) throw new Error('This is no key of a file')
  return key
}

/** Whether `read` failed because there is no such file. */
export function isAbsentFile(error: unknown): boolean {
  return (
    error instanceof Error && (error.name === 'NoSuchKey' || ('code' in error && error.code === 'ENOENT'))
  )
}
