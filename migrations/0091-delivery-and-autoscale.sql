alter table sites
  add cache_minutes integer not null default 0 check (cache_minutes >= 0),
  add is_accelerated boolean not null default false,
  add autoscales boolean not null default false,
  -- Set while its plan's spending cap is reached.
  add is_autoscale_capped boolean not null default false,
  add container_workers integer not null default 0,
  add sealed_new_relic_key text;

alter table site_traffic add cache_hits bigint not null default 0, add cache_misses bigint not null default 0;

-- The minutes in which a site had more PHP workers than its plan's own.
create table site_scaling (
  client_id integer not null references clients,
  site_id integer not null references sites,
  minute timestamptz not null,
  workers integer not null,
  primary key (site_id, minute)
);
call guard_by_client('site_scaling', 'select');

create table autoscale_caps (
  client_id integer not null references clients,
  service_id integer primary key references services,
  amount bigint not null check (amount >= 0)
);
call guard_by_client('autoscale_caps');

-- In both, a row that is no longer wanted stays until the provider has let go of it.
create table site_cdns (
  client_id integer not null references clients,
  site_id integer primary key references sites,
  is_wanted boolean not null,
  shared_ssl_enabled boolean not null,
  apac_enabled boolean not null,
  reference text,
  hostname text
);
call guard_by_client('site_cdns');

create table site_cloudflare (
  client_id integer not null references clients,
  site_id integer primary key references sites,
  addon_id integer not null references addons,
  domain text not null unique,
  is_wanted boolean not null default true,
  -- Set once Cloudflare was seen not to have the zone, so that one found later is ours.
  has_begun boolean not null default false,
  reference text,
  is_active boolean not null default false,
  name_servers text[] not null default '{}',
  security_level text not null,
  always_https boolean not null,
  always_online boolean not null
);
call guard_by_client('site_cloudflare');
