-- Memory and disks are in megabytes.
alter table packages add column cpu integer not null default 0, add column ram integer not null default 0;

create table hypervisors (
  id integer generated always as identity primary key,
  name text not null unique,
  location_id integer not null references locations,
  driver text not null check (driver in ('sandbox', 'libvirt', 'proxmox')),
  sealed_address text not null,
  -- How much may be sold.
  cpu integer not null,
  ram integer not null,
  disk integer not null,
  accepts_servers boolean not null default true,
  -- What the host last said of itself.
  version text not null,
  images text[] not null,
  has_console_log boolean not null,
  seen_at timestamptz not null
);
grant select (id, name, driver, has_console_log) on hypervisors to porthole_tenant;

create table os_images (
  id integer generated always as identity primary key,
  distribution text not null,
  version text not null,
  arch text not null,
  file text not null unique,
  min_disk integer not null,
  is_offered boolean not null default true
);
grant select on os_images to porthole_tenant;

create table ip_pools (
  id integer generated always as identity primary key,
  location_id integer not null references locations,
  network cidr not null,
  gateway inet not null check (gateway << network),
  first_ip inet not null check (first_ip << network),
  last_ip inet not null check (last_ip << network and last_ip >= first_ip),
  nameservers text[] not null,
  exclude using gist (network inet_ops with &&)
);
grant select on ip_pools to porthole_tenant;

-- A server holds its room and its addresses until its host has confirmed that it is gone.
create table cloud_servers (
  service_id integer primary key references services,
  client_id integer not null references clients,
  hypervisor_id integer not null references hypervisors,
  image_id integer not null references os_images,
  uuid uuid not null default gen_random_uuid(),
  mac text not null unique,
  hostname text not null,
  cpu integer not null,
  ram integer not null,
  disk integer not null,
  networking boolean not null default true,
  ssh_keys text[] not null,
  sealed_password_hash text,
  datashare_id integer references datashares on delete set null,
  -- It was running when a task or a suspension stopped it.
  starts_again boolean not null default false,
  counters jsonb,
  measured_at timestamptz,
  removed_at timestamptz
);
create index on cloud_servers (client_id);
create index on cloud_servers (hypervisor_id) where removed_at is null;
create index on cloud_servers (datashare_id);
call guard_by_client('cloud_servers', 'select');

create table pool_addresses (
  ip inet primary key,
  pool_id integer not null references ip_pools,
  client_id integer not null references clients,
  service_id integer not null references services
);
create index on pool_addresses (service_id);
call guard_by_client('pool_addresses', 'select');

create table server_snapshots (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  service_id integer not null references services,
  label text not null,
  is_ready boolean not null default false,
  created_at timestamptz not null
);
create index on server_snapshots (service_id);
call guard_by_client('server_snapshots', 'select');

-- What a server used in the seconds before taken_at. cpu is a share of its processors, and the rest are bytes.
create table server_samples (
  client_id integer not null references clients,
  service_id integer not null references services,
  taken_at timestamptz not null,
  seconds double precision not null check (seconds > 0),
  cpu double precision not null,
  disk_read bigint not null,
  disk_written bigint not null,
  received bigint not null,
  sent bigint not null,
  primary key (service_id, taken_at)
);
call guard_by_client('server_samples', 'select');

create table console_tickets (
  token_hash text primary key,
  client_id integer not null references clients,
  service_id integer not null references services,
  expires_at timestamptz not null
);
call guard_by_client('console_tickets', 'select');

create index on tasks (service_id) where status in ('pending', 'running');
