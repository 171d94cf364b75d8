import { join } from 'node:path'
import * as z from 'zod'
import { openDiskFiles } from '#adapters/disk-files/index.ts'
import type { S3Settings } from '#adapters/s3-files/index.ts'
import type { FileStore } from '#platform/ports/files.ts'
import { StartupError } from '#platform/startup-error.ts'

export const filesVariables = {
  S3_BUCKET: z.string().optional(),
  S3_ENDPOINT: z.url({ protocol: /^https?$/, error: 'Write it like https://s3.example.com' }).optional(),
  S3_REGION: z.string().default('us-east-1'),
  S3_ACCESS_KEY_ID: z.string().optional(),
  S3_SECRET_ACCESS_KEY: z.string().optional(),
}

export function readS3Settings(values: z.output<z.ZodObject<typeof filesVariables>>): S3Settings | undefined {
  const { S3_BUCKET: bucket, S3_ACCESS_KEY_ID: accessKeyId, S3_SECRET_ACCESS_KEY: secretAccessKey } = values
  if (!bucket && !accessKeyId && !secretAccessKey && !values.S3_ENDPOINT) return undefined
  if (!bucket || !accessKeyId || !secretAccessKey)
    throw new StartupError('Files in S3 need S3_BUCKET, S3_ACCESS_KEY_ID and S3_SECRET_ACCESS_KEY.')
  return { bucket, endpoint: values.S3_ENDPOINT, region: values.S3_REGION, accessKeyId, secretAccessKey }
}

export async function openFiles({
  s3,
  dataDir,
}: {
  s3: S3Settings | undefined
  dataDir: string
}): Promise<FileStore> {
  return s3
    ? (await import('#adapters/s3-files/index.ts')).connectS3Files(s3)
    : openDiskFiles(join(dataDir, 'files'))
}
