create table update_settings (
  site_id integer primary key references sites,
  client_id integer not null references clients,
  core text not null check (core in ('off', 'minor', 'all')),
  plugins boolean not null,
  themes boolean not null,
  exclusions text[] not null,
  window_start integer not null check (window_start between 0 and 23),
  window_hours integer not null check (window_hours between 1 and 24),
  pages text[] not null,
  threshold double precision not null,
  ignored_regions jsonb not null,
  -- When the schedule last looked for updates.
  looked_at timestamptz
);
call guard_by_client('update_settings');

create table upgrade_groups (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  site_id integer not null references sites,
  type text not null check (type in ('manual', 'scheduled')),
  state text not null check (state in ('running', 'finished')),
  -- Names the copy on the site's host, and the run's pictures.
  copy_key text not null unique,
  -- The backup made just before production was changed. It may have expired since.
  safety_backup_id integer,
  error text,
  created_at timestamptz not null,
  finished_at timestamptz
);
create index on upgrade_groups (site_id, id);
create index on upgrade_groups (finished_at);
create unique index on upgrade_groups (site_id) where state = 'running';
call guard_by_client('upgrade_groups');

create table upgrade_items (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  site_id integer not null references sites,
  group_id integer not null references upgrade_groups on delete cascade,
  type text not null check (type in ('core', 'plugin', 'theme')),
  slug text not null,
  name text not null,
  from_version text not null,
  to_version text not null,
  url text not null,
  sha256 text,
  status text not null check (status in
    ('pending', 'passed', 'held', 'approved', 'installing', 'live', 'failed', 'rejected', 'rolled_back', 'skipped')),
  reason text,
  errors text[] not null default '{}',
  score double precision,
  updated_at timestamptz not null
);
create index on upgrade_items (group_id);
create index on upgrade_items (site_id, slug);
call guard_by_client('upgrade_items');

create table upgrade_regressions (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  site_id integer not null references sites,
  group_id integer not null references upgrade_groups on delete cascade,
  -- Null for the check on production, which is of all the updates together.
  item_id integer references upgrade_items on delete cascade,
  path text not null,
  width integer not null,
  height integer not null,
  score double precision not null,
  status text not null check (status in ('unchanged', 'changed')),
  before_file_key text not null,
  after_file_key text not null,
  difference_file_key text,
  created_at timestamptz not null
);
create index on upgrade_regressions (group_id);
create index on upgrade_regressions (item_id);
call guard_by_client('upgrade_regressions', 'select');
