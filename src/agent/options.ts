export interface AgentOptions {
  dataDir: string
  /** The address that the agent itself listens on. A local host always uses loopback. */
  listen: string
  port: number | undefined
  /** Loopback, free ports and no change under /etc. */
  local: boolean
  httpPort: number | undefined
  httpsPort?: number | undefined
  sshPort?: number | undefined
  ftpPort?: number | undefined
  /** A folder, or `s3:` and a bucket's address. `backups` in the data folder by default. */
  backupStorage?: string | undefined
  /** An unpacked WordPress. Debian's by default. */
  wordpressSource: string | undefined
  /** Holds a folder for each other app, named as its installer is. */
  appsFolder?: string | undefined
  /** Answers as api.wordpress.org does, which is the default. A local host has none by default. */
  updateSource?: string | undefined
  /** The OpenSearch server that Magento sites use. */
  searchEngine?: string | undefined
}
