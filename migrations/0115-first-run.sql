-- The mail server and gateways that an administrator entered. The environment's settings come before these.
create table connections (
  kind text primary key check (kind in ('mail', 'stripe', 'paypal')),
  sealed_settings text not null,
  saved_at timestamptz not null
);

-- A host that staff have described, and whose agent has not joined yet.
create table host_invitations (
  id integer generated always as identity primary key,
  token_hash text not null unique,
  name text not null unique,
  location_id integer not null references locations,
  ip text not null,
  agent_ip text not null,
  temp_domain_suffix text not null,
  capacity integer not null check (capacity > 0),
  expires_at timestamptz not null
);

create table mail_templates (
  brand_id integer not null references brands,
  name text not null,
  subject text not null,
  text text not null,
  primary key (brand_id, name)
);
grant select on mail_templates to porthole_tenant;
