export interface NameToProve {
  /** A wildcard can be proved by DNS alone. */
  name: string
  method: 'http-01' | 'dns-01'
}

export interface Challenge extends NameToProve {
  token: string
  /** The file's text, or the TXT record's. */
  answer: string
}

export interface CertificateOrder {
  /** PEM. The installation's own, and the same for every order. */
  accountKey: string
  csr: string
  /** Exactly the request's names. */
  names: NameToProve[]
  /** Resolves once they are being answered. Taking them away again is the caller's job. */
  present(challenges: Challenge[]): Promise<void>
}

export interface CertificateAuthority {
  isSandbox: boolean
  /** PEM: the certificate, then its issuers. Rejects with `Refusal` when the authority says no. */
  issue(order: CertificateOrder, signal?: AbortSignal): Promise<string>
}

/** Each is absent unless configured. */
export interface Authorities {
  /** Let's Encrypt. */
  free?: CertificateAuthority | undefined
  /** For certificates that are sold. */
  paid?: CertificateAuthority | undefined
}
