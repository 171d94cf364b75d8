-- Until the cut-over another system bills the account, and nothing here falls due for it.
alter table clients add is_moving_in boolean not null default false;
create index on clients (id) where is_moving_in;

-- What another system issued keeps its name in full_id, and takes no number from the brand's series.
alter table invoices alter number drop not null;
alter table credit_notes alter number drop not null;

-- The costs of the bcrypt hashes that are left, which every sign-in has to match.
create index on users (substr(password_hash, 5, 2)) where password_hash like '$2%';

-- Ids alone. It outlives an erasure, so that a later import brings nothing back.
create table whmcs_rows (
  kind text not null,
  source_id integer not null,
  local_id integer not null,
  -- The account here that it went to. Null for the catalogue.
  account_id integer,
  primary key (kind, source_id)
);

-- Where an imported service runs.
create table whmcs_services (
  service_id integer primary key references services,
  client_id integer not null references clients,
  username text not null,
  domain text not null,
  server text not null
);
create index on whmcs_services (client_id);
create index on whmcs_services (username);
call guard_by_client('whmcs_services', 'select');

-- Open invoices that the cut-over leaves to staff, such as those with a debt collector.
create table whmcs_unchased (
  invoice_id integer primary key references invoices,
  client_id integer not null references clients
);
alter table whmcs_unchased enable row level security;
