-- Set for a package that staff deliver: how many units of the inventory one order takes.
alter table packages add column inventory_units integer check (inventory_units >= 0);

-- The agent through which a location's IPMI controllers are reached.
create table ipmi_agents (
  location_id integer primary key references locations,
  driver text not null check (driver in ('sandbox', 'agent')),
  sealed_address text not null
);

-- A machine, or a space in a rack.
create table inventory_units (
  id integer generated always as identity primary key,
  label text not null unique,
  package_id integer not null references packages,
  location_id integer not null references locations,
  main_ip text not null unique,
  sealed_controller text,
  link_status text not null default 'unknown' check (link_status in ('up', 'down', 'unknown')),
  status text not null default 'in_stock' check (status in ('in_stock', 'allocated', 'to_wipe', 'retired'))
);

create table allocations (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  service_id integer not null references services,
  unit_id integer not null unique references inventory_units,
  hostname text not null
);
create index on allocations (service_id);
call guard_by_client('allocations', 'select');

create table hardware_services (
  service_id integer primary key references services,
  client_id integer not null references clients,
  apac_enabled boolean not null default false,
  shared_ssl_enabled boolean not null default false,
  datashare_id integer references datashares on delete set null
);
call guard_by_client('hardware_services', 'select');

-- What staff do by hand for a service, and how far they are.
create table work_orders (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  service_id integer not null references services,
  kind text not null check (kind in ('delivery', 'change')),
  summary text not null,
  stage text not null check (stage in ('queued', 'preparing', 'testing', 'done', 'cancelled')),
  note text not null default '',
  created_at timestamptz not null,
  updated_at timestamptz not null
);
create index on work_orders (service_id);
create unique index on work_orders (service_id) where kind = 'delivery';
call guard_by_client('work_orders', 'select');
