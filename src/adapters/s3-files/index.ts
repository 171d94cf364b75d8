import { Readable } from 'node:stream'
import { DeleteObjectCommand, GetObjectCommand, paginateListObjectsV2, S3Client } from '@aws-sdk/client-s3'
import { Upload } from '@aws-sdk/lib-storage'
import { isFileKey, requireFileKey, type FileStore } from '#platform/ports/files.ts'

export interface S3Settings {
  bucket: string
  /** Amazon's, unless given. */
  endpoint: string | undefined
  region: string
  accessKeyId: string
  secretAccessKey: string
}

/** Keeps the portal's files apart from whatever else the bucket holds. */
const prefix = 'files/'

export function connectS3Files({ bucket, endpoint, region, ...credentials }: S3Settings): FileStore {
  const client = new S3Client({
    region,
    credentials,
    ...(endpoint && { endpoint, forcePathStyle: true }),
    // Many stores other than Amazon's refuse the checksums that the SDK would add.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: { connectionTimeout: 10_000, socketTimeout: 60_000 },
  })
  const placeOf = (key: string): { Bucket: string; Key: string } => ({
    Bucket: bucket,
    Key: prefix + requireFileKey(key),
  })
  return {
    async write(key, content) {
      await new Upload({
        client,
        queueSize: 2,
        params: { ...placeOf(key), Body: Readable.from(content) },
      }).done()
    },
    async read(key) {
      const { Body } = await client.send(new GetObjectCommand(placeOf(key)))
      if (!(Body instanceof Readable)) throw new Error('The store answered without the file')
      return Body
    },
    async remove(key) {
      await client.send(new DeleteObjectCommand(placeOf(key)))
    },
    async *list() {
      for await (const { Contents = [] } of paginateListObjectsV2(
        { client },
        { Bucket: bucket, Prefix: prefix },
      ))
        yield* Contents.map(({ Key = '' }) => Key.slice(prefix.length)).filter(isFileKey)
    },
  }
}
