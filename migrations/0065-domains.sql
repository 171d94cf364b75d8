-- An ending that is on sale. Its package holds the renewal price and the add-ons.
create table tlds (
  id integer generated always as identity primary key,
  tld text not null unique,
  package_id integer not null unique references packages,
  position integer not null,
  allows_idn boolean not null,
  needs_phone boolean not null,
  fields jsonb not null
);

create table tld_prices (
  package_id integer not null references tlds (package_id),
  currency text not null,
  register_fee bigint not null check (register_fee >= 0),
  transfer_fee bigint not null check (transfer_fee >= 0),
  primary key (package_id, currency)
);
grant select on tlds, tld_prices to porthole_tenant;

create table domains (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  service_id integer not null unique references services,
  tld_id integer not null references tlds,
  domain text not null,
  unicode_name text not null,
  type text not null check (type in ('register', 'transfer')),
  status text not null check (status in
    ('pending', 'registering', 'transferring', 'active', 'failed', 'transferred_away', 'lapsed')),
  -- Tells this order's registration from any other of the same name.
  reference text not null,
  contacts jsonb not null,
  tld_data jsonb not null,
  nameservers text[] not null,
  is_locked boolean not null default false,
  is_leaving boolean not null default false,
  -- What the customer has paid for. A registry that renews by itself shows a year more.
  expires_on date,
  -- The fewest days before expires_on for which a notice has gone out.
  noticed_days integer,
  problem text,
  -- Only while a transfer to us is under way.
  sealed_auth_code text
);
create index on domains (client_id, domain);
-- An order that is not paid holds no name.
create unique index on domains (domain) where status in ('registering', 'transferring', 'active');
call guard_by_client('domains');

-- A period that is paid for, and that the registry has yet to add, or has added.
create table domain_renewals (
  client_id integer not null references clients,
  service_id integer not null references services,
  period_start date not null,
  invoice_id integer not null references invoices,
  years integer not null check (years > 0),
  is_done boolean not null default false,
  primary key (service_id, period_start)
);
call guard_by_client('domain_renewals', 'select');
