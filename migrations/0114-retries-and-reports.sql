alter table tasks add lane text, add fault text, add is_undone boolean not null default false,
  add is_dismissed boolean not null default false;
create index on tasks (id) where status = 'failed' and not is_dismissed;

-- What a service brought in each month from a day on, in minor units. There is a row for each change.
create table monthly_fees (
  client_id integer not null references clients,
  service_id integer not null references services,
  since date not null,
  amount bigint not null,
  primary key (service_id, since)
);
alter table monthly_fees enable row level security;

create index on invoices (invoice_date, id);
create index on ledger_entries (currency, created_at);
create index on audit_log (created_at, id);
