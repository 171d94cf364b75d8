/**
 * The tables that outlive an erasure, with the columns that are blanked in them. The account's rows in
 * every other table are deleted, so a new table is erased unless it is named here.
 */
export const tablesKept: Record<string, Record<string, string | null>> = {
  // The books, and the proof for tax that was not charged.
  invoices: {},
  invoice_lines: {},
  billed_periods: {},
  credit_notes: {},
  credits: {},
  ledger_entries: {},
  ledger_lines: {},
  payments: { confirmation_url: null, return_url: null },
  refunds: {},
  disputes: {},
  gateway_customers: {},
  tax_exemptions: {},
  tax_documents: {},
  referrals: {},
  commissions: {},
  payouts: { sealed_details: null },
  // What the books point at.
  services: { nickname: '' },
  monthly_fees: {},
  payment_methods: { name: '', bank_name: null, routing_number: null },
  audit_log: { ip: null, details: '{}' },
  // Kept until the hosts have deleted the backups, which needs the sites' keys.
  sites: {
    nickname: '',
    client_domain: null,
    admin_email: '',
    old_addresses: '{}',
    certificate_id: null,
    http_username: null,
    sealed_http_password: null,
    sealed_ssh_password: null,
    sealed_new_relic_key: null,
  },
  site_backups: { note: '', sealed_manifest: null },
}
