create table services (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  brand_id integer not null references brands,
  package_id integer not null references packages,
  location_id integer references locations,
  type text not null,
  nickname text not null,
  status text not null check (status in ('pending', 'active', 'suspended', 'cancelled')),
  state text not null check (state in ('pending', 'creating', 'stable', 'failed')),
  term integer not null check (term in (1, 12, 24, 36)),
  term_fee bigint not null check (term_fee >= 0),
  currency text not null,
  auto_renew boolean not null default true,
  start_date date not null,
  next_bill_date date not null
);
create index on services (client_id, id);
call guard_by_client('services', 'select, insert, update');

create table service_addons (
  client_id integer not null references clients,
  service_id integer not null references services,
  addon_id integer not null references addons,
  quantity integer not null check (quantity > 0),
  term_fee bigint not null check (term_fee >= 0),
  primary key (service_id, addon_id)
);
call guard_by_client('service_addons');

create table sites (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  service_id integer not null references services,
  host_id integer not null references hosts,
  app_id integer not null references apps,
  key text not null unique,
  nickname text not null,
  temp_domain text not null unique,
  client_domain text unique,
  environment_type text not null default 'production',
  state text not null check (state in ('pending', 'creating', 'stable', 'failed')),
  php_version text not null,
  installer text,
  admin_email text not null,
  -- Held only until the app is installed, when it becomes a datashare.
  sealed_admin_password text,
  deploy_date timestamptz,
  http_status integer,
  disk_used_bytes bigint,
  measured_at timestamptz,
  removed_at timestamptz
);
create index on sites (client_id, id);
create index on sites (service_id);
create index on sites (host_id) where removed_at is null;
call guard_by_client('sites', 'select, insert, update');

create table site_databases (
  client_id integer not null references clients,
  site_id integer not null references sites,
  name text not null,
  primary key (site_id, name)
);
call guard_by_client('site_databases');

create table site_database_users (
  client_id integer not null references clients,
  site_id integer not null references sites,
  name text not null,
  sealed_password text not null,
  databases text[] not null,
  primary key (site_id, name)
);
call guard_by_client('site_database_users');

create table datashares (
  id integer generated always as identity primary key,
  uuid uuid not null unique default gen_random_uuid(),
  client_id integer not null references clients,
  site_id integer references sites,
  service_id integer references services,
  type text not null,
  details jsonb not null,
  -- Erased with the last view, or soon after expiry.
  sealed_secret text,
  uses integer not null default 0,
  max_uses integer check (uses <= max_uses),
  expires_at timestamptz,
  created_at timestamptz not null
);
create index on datashares (site_id);
call guard_by_client('datashares');
