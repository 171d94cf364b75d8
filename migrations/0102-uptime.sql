-- A site that is up has no rows, so a round of checks writes only what changed.
create table site_outages (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  site_id integer not null references sites,
  cause text not null check (cause in ('error', 'no_answer', 'host_unreachable')),
  http_status integer,
  started_at timestamptz not null,
  -- By a second failed check. Until then nobody is told.
  is_confirmed boolean not null default false,
  ended_at timestamptz
);
create index on site_outages (site_id, started_at);
create unique index on site_outages (site_id) where ended_at is null;
call guard_by_client('site_outages', 'select');

create table uptime_rounds (
  host_id integer primary key references hosts on delete cascade,
  first_at timestamptz not null,
  last_at timestamptz not null
);
grant select on uptime_rounds to porthole_tenant;
