create table compatibility_checks (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  site_id integer not null references sites,
  php_version text not null,
  status text not null check (status in ('running', 'completed', 'failed')),
  report jsonb check ((status = 'completed') = (report is not null)),
  error text,
  created_at timestamptz not null,
  unique (site_id, php_version)
);
call guard_by_client('compatibility_checks');
